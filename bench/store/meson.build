orderings = []
if get_option('b_sanitize') == 'thread'
  wraps = []
  foreach name : ['g_mutex_lock', 'g_mutex_unlock', 'g_cond_wait', 'g_cond_wait_until',
                  'g_once_init_enter', 'g_once_init_leave', 'g_atomic_ref_count_dec',
                  'g_atomic_ref_count_compare', 'g_atomic_rc_box_release_full', 'GOMP_parallel']
    wraps += '-Wl,--wrap=' + name
  endforeach
  orderings = [declare_dependency(sources: 'orderings.c', link_args: wraps)]
endif

benchmarks += {
  'budget': {'sources': files('budget.c')},
  'native': {'sources': files('native.c') + beside_krita},
  'soak': {'sources': files('soak.c') + chance_sources, 'deps': orderings},
  'store': {'sources': files('store.c')},
}
