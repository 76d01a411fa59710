package record

import "testing"

func TestParseRank(t *testing.T) {
	t.Parallel()
	dan := func(n int) Rank { return Rank{Dan: n, HasDan: true} }
	pro := func(n int) Rank { return Rank{Dan: n, HasDan: true, Pro: true, HasPro: true} }
	amateur := func(n int) Rank { return Rank{Dan: n, HasDan: true, HasPro: true} }
	for want, spellings := range map[Rank][]string{
		pro(9): {
			"9p", "9P", "９ｐ", "9p, Kisei", "9p,Meijin", "NHK Cup, 9p", "9p, 25th Honinbo", "9p, 7-crown", "Honorary 9p",
			"P9", "P9段", "P9p", "9DP", "9段P", "9단P", "9 pro", "9 dan pro", "职业九段", "프로 9단", "9d (pro)",
		},
		pro(3):       {"3p, Women's Amateur Champion"},
		dan(9):       {"9d", "9 Dan", "9-dan", "9th dan", "9段", "九段", "9단", "9D*", "Hon. 9d", "9d, Judan"},
		dan(1):       {"1d", "初段", "초단", "provisional 1d", "1d prov.", "1d (USA)", "1d+"},
		dan(10):      {"10段"},
		amateur(6):   {"6d ama", "ama 6d", "6d ama, insei", "6d (amateur)", "アマ六段", "业余6段", "아마 6단"},
		amateur(0):   {"1k", "1k?", "1 kyu", "1级", "一級"},
		amateur(-2):  {"3급", "3k (Ecu)"},
		amateur(-17): {"18级", "十八级"},
		amateur(-29): {"30k", "三十級"},

		{HasPro: true}:            {"ama", "Amateur Honinbo"},
		{Pro: true, HasPro: true}: {"pro"},
		{}: {
			"", "?", "NR", "P", "9", "0p", "0k", "10p", "11d", "99k", "P3k", "1500", "13 yr", "age 15", "Meijin", "十段",
			"25th Honinbo", "6crown", "Yamada", "6p & 9p", "9p & 9p", "1p & Kisei", "3p & ama", "5p or 6p", "7/8p",
			"7d ama, 5p", "6d (day 1), 4d (day 2)", "Meijin (but 8d in the book)", "assumed to be 1 or 2d",
		},
	} {
		for _, text := range spellings {
			if got := ParseRank(text); got != want {
				t.Errorf("ParseRank(%q) = %+v, want %+v", text, got, want)
			}
		}
	}
}
