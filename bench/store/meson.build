benchmarks += {
  'budget': {'sources': files('budget.c')},
  'store': {'sources': files('store.c')},
}
