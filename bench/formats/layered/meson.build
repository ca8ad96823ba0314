beside_krita = files('beside-krita.c')

benchmarks += {
  'exchange': {'sources': files('exchange.c') + beside_krita},
  'live-layers': {'sources': files('live-layers.c') + beside_krita},
  'fidelity': {'sources': files('fidelity.c') + likeness_sources},
}
