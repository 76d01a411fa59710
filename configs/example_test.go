package configs_test

import (
	"fmt"
	"log"

	"github.com/seiryoku-go/seiryoku/configs"
)

func ExampleLoad() {
	config, err := configs.Load("article")
	if err != nil {
		log.Fatal(err)
	}
	config.Radii = []float64{4.5, 10}
	specs, err := config.Specs()
	if err != nil {
		log.Fatal(err)
	}
	for _, spec := range specs {
		fmt.Println(spec.Name)
	}
	config.Edge = "wrap"
	fmt.Println(config.Validate())
	// Output:
	// power-2.4-r4.5
	// power-2.4-r10
	// edge: "wrap" is not one of none, mirror, normalize
}
