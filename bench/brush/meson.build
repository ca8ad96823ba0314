benchmarks += {
  'busy': {'sources': [files('busy.c'), stroke_support]},
  'dabs': {'sources': [files('dabs.c'), stroke_support]},
  'grain': {'sources': [files('grain.c'), stroke_support]},
  'latency': {'sources': [files('latency.c', 'recording.c'), stroke_support]},
  'mypaint': {'sources': [files('mypaint.c', 'recording.c'), stroke_support]},
  'paint': {'sources': [files('paint.c', 'recording.c'), stroke_support]},
  'tiers': {'sources': [files('tiers.c', 'recording.c'), stroke_support]},
}
