
# ---- Marks for the values, a line for the limit
first_time = 1e300
last_time = -1e300
do for [i = 1:|times|] {
    if (in_use(i)) { first_time = lesser(first_time, times[i]); last_time = greater(last_time, times[i]) }
}
load 'common/time_axis.gp'
time_title = axis_title('x', exists('time_label') ? time_label : 'time')
remark = thinned ? sprintf('the worst sample in each of %d windows', windows) : ''
if (thinned && label_width(time_title.remark) < inner_width(0)) { time_title = time_title.' ('.remark.')' } \
else { note = remark }
set xlabel time_title offset 0, 0.4
unused = sum [k = 1:results] (add_entry(result_name(k)) + add_entry('its limit'))
eval below_key(key_in_columns(2))
eval heading
of_result(k, slot) = (int(slot) - 1) / windows + 1 == k && in_use(int(slot))
limit_at(k, slot) = of_result(k, slot) && finite(limits[slot]) ? place(limits[slot]) : NaN
if (!exists('limit_jumps')) { limit_jumps = 0 }
dash = 0.8 * span / windows
limit_style = limit_jumps ? '(times[$1] - dash / 2):(limit_at(k, $1)):(dash):(0) with vectors nohead' : \
                            '(times[$1]):(limit_at(k, $1)) with lines'
do for [format in formats] {
    eval open(format)
    plot for [k = 1:results] times using @limit_style \
             linetype style_of(k) linewidth 1 title entry[2 * k] at screen entry_x(2 * k), entry_y(2 * k), \
         for [k = 1:results] times using (times[$1]):(of_result(k, $1) ? place(values[$1]) : NaN) \
             with points linetype style_of(k) linewidth 0.8 pointsize (style_of(k) == 1 ? 0.28 : 0.42) \
             title entry[2 * k - 1] at screen entry_x(2 * k - 1), entry_y(2 * k - 1)
}
unset output
