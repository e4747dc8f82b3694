tessera_test(rulebooks rulebooks fmt::fmt)
