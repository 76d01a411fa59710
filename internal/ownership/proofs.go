package ownership

// widestProof is the most vacant spots that the area round a group may have for a proof to be tried, or 0.
func (v *verdict) widestProof() int {
	switch {
	case v.clues.showEyeRace():
		return 10
	case v.odds < 0 && v.clues.showLevelRace():
		// Players seldom leave a race open, so the network would not notice that they did.
		return 7
	}
	return 0
}

// proveRaces searches round each suspect in a small capturing race, and reports whether that showed anything.
func (s *survey) proveRaces(f *fates) (proved bool) {
	for _, one := range f.suspects {
		widest := one.widestProof()
		if len(one.liberties) >= widest || s.proofs[one.stones[0]] != untried {
			continue
		}
		inside := s.surroundings(one.stones, &f.dead)
		s.wallIn(inside, one.stones)
		chain, outcome := s.position.largestChain(one.stones), unproven
		area := s.position.flood(nil, chain, &spotSet{}, func(p spot) bool { return inside[p&mask] })
		if s.position.vacanciesIn(area) <= widest {
			outcome = s.prover.prove(&s.start, area, chain)
		}
		for _, p := range one.stones {
			s.proofs[p] = outcome
		}
		if outcome == provenDead {
			s.reviveCaptors(chain)
		}
		proved = proved || outcome != unproven
	}
	return proved
}

// reviveCaptors gives life to the chains beside a dead one, even to those that are sacrificed to kill it.
func (s *survey) reviveCaptors(chain spot) {
	g := s.position
	for p, left := chain, g.chainSize(chain); left > 0; p, left = g.next(p), left-1 {
		for q := range g.each(p, g.sidesWith(p, g.at(chain).opponent())) {
			for ; !s.proofs[q].settles(); q = g.next(q) {
				s.proofs[q] = provenAlive
			}
		}
	}
}

// leanAsProven overrules the playouts.
func (s *survey) leanAsProven() {
	g := s.position
	for p := g.first; p < g.end; p++ {
		switch s.proofs[p] {
		case provenAlive:
			s.leans[p] = sure * int16(g.at(p).color())
		case provenDead:
			s.leans[p] = -sure * int16(g.at(p).color())
		}
	}
}
