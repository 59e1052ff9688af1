load 'common/results.gp'

# ---- A long series is cut into windows. Each shows its worst sample, so no excess is ever hidden.
windows = 48
array samples[results]
array seen[results]
do for [k = 1:results] { samples[k] = 0; seen[k] = 0 }
stats data using (k = result_of_row($0), samples[k] = samples[k] + 1) nooutput
array times[results * windows]
array values[results * windows]
array limits[results * windows]
array badness[results * windows]
do for [i = 1:results * windows] { times[i] = NaN; values[i] = NaN; limits[i] = NaN; badness[i] = -1e308 }
shown(k) = lesser(windows, samples[k])
thinned = (sum [k = 1:results] (samples[k] > windows)) > 0
badness_of(v, limit) = !finite(v) ? 1e308 : limit > 0 ? v / limit : v
keep(slot, t, v, limit) = badness_of(v, limit) > badness[slot] ? \
    (badness[slot] = badness_of(v, limit), times[slot] = t, values[slot] = v, limits[slot] = limit) : 0
next_slot(k) = (seen[k] = seen[k] + 1, (k - 1) * windows + (seen[k] - 1) * shown(k) / samples[k] + 1)
stats data using (keep(next_slot(result_of_row($0)), column('time'), cell('value'), cell('limit')), 0) \
    nooutput
in_use(slot) = finite(times[slot])
eval from_arrays
