load 'common/layout.gp'

# ---- The results on this figure, numbered from 1
results = |backend|
result_of_row(unused) = sum [i = 1:results] (strcol('backend') eq backend[i] ? i : 0)
metric(k, name) = value(sprintf('metric%d_%s', k, name))
has_metric(k, name) = exists(sprintf('metric%d_%s', k, name))
share(k, name) = has_metric(k, name) ? metric(k, name) : 0
marked(k, name, mark) = share(k, name) > 0 ? ' ('.mark.')'.(share(k, name) < 1 ? ' in part' : '') : ''
is_partly_skipped(k) = verdict[k] eq 'skip' && share(k, 'points_skipped') > 0 && share(k, 'points_skipped') < share(k, 'points')
verdict_note(k) = verdict[k] eq 'pass' ? '' : !is_partly_skipped(k) ? ' ('.verdict[k].')' : \
                  sprintf(', %.0f of %.0f skipped', metric(k, 'points_skipped'), metric(k, 'points'))
result_name(k) = (backend[k] eq 'opencl' ? 'OpenCL' : as_text(shortened(backend[k], 0.36 * width))) . \
                 marked(k, 'self_convergence', 'self').verdict_note(k)
