benchmarks += {
  'budget': {'sources': files('budget.c')},
  'day': {'sources': files('day.c')},
  'first-stroke': {'sources': files('first-stroke.c', '../display/sessions.c')},
  'native': {'sources': files('native.c') + beside_krita},
  'soak': {'sources': files('soak.c', 'soak-commands.c', 'soak-programs.c') + chance_sources},
  'store': {'sources': files('store.c')},
}
