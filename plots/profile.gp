# Columns: component axis position computed given
load 'common/style.gp'
load 'common/results.gp'

# ---- Each component of the velocity along its line. Rows with no given value are the computed curve.
array along[3] = [0, 0, 0]
array has_curve[3] = [0, 0, 0]
array low[2] = [1e300, 1e300]
array high[2] = [-1e300, -1e300]
see(a, v) = finite(v) ? (low[a] = lesser(low[a], v), high[a] = greater(high[a], v)) : 0
numbered(name) = 1 + (coded(name, 'x y z') >= 1) + (coded(name, 'x y z') >= 2)
read_row(c) = (along[c] = numbered('axis'), has_curve[c] = has_curve[c] || !finite(cell('given')), \
               see(1, cell('position')), see(2, cell('computed')), see(2, cell('given')))
stats data using (read_row(numbered('component')), 0) nooutput
do for [a = 1:2] { if (low[a] > high[a]) { low[a] = high[a] = 0. } }

array shown[3]
lines = 0
do for [c = 1:3] { if (along[c] > 0) { lines = lines + 1; shown[lines] = c } }
letter(a) = sprintf('{/:Italic %s}', 'xyz'[a:a])
name_of(c) = sprintf('{/:Italic v}_{%s} along %s', letter(c), letter(along[c]))
of(c, name) = numbered('component') == c ? cell(name) : NaN
computed(c) = finite(cell('given')) != has_curve[c] ? of(c, 'computed') : NaN
note = (has_metric(1, 'value') ? 'largest difference '.number_text(metric(1, 'value'), 2) : '') . \
       (verdict[1] eq 'pass' ? '' : ' ('.verdict[1].')')
unused = sum [n = 1:lines] (add_entry(name_of(shown[n])) + add_entry('given'))
eval below_key(key_in_columns(2))
room = 0.05 * (high[2] - low[2])
eval linear_axis('x', low[1], high[1], inner_width(0))
eval linear_axis('y', low[2] - room, high[2] + room, inner_height(key_rows))
set xlabel axis_title('x', 'position along the line') offset 0, 0.4
set ylabel axis_title('y', 'velocity')
eval heading
do for [format in formats] {
    eval open(format)
    # Without a curve, the computed values are crosses.
    plot for [n = 1:lines] data using (cell('position')):(has_curve[shown[n]] ? computed(shown[n]) : NaN) \
             with lines linetype n linewidth 1 \
             title (has_curve[shown[n]] ? entry[2 * n - 1] : '') at screen entry_x(2 * n - 1), entry_y(2 * n - 1), \
         for [n = 1:lines] data using (cell('position')):(has_curve[shown[n]] ? NaN : computed(shown[n])) \
             with points linetype n pointtype 2 pointsize 0.6 linewidth 0.8 \
             title (has_curve[shown[n]] ? '' : entry[2 * n - 1]) at screen entry_x(2 * n - 1), entry_y(2 * n - 1), \
         for [n = 1:lines] data using (cell('position')):(of(shown[n], 'given')) \
             with points linetype n pointtype (n == 1 ? 6 : 4 * n - 4) pointsize 0.6 linewidth 0.8 \
             title entry[2 * n] at screen entry_x(2 * n), entry_y(2 * n)
}
unset output
