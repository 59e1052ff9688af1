# Columns: h iterations gap
load 'common/style.gp'
load 'common/results.gp'
load 'common/log_range.gp'

# ---- The gap against the iterations: a color for each step, a line for the first result and marks for the others
rungs = 3
h_most = 0
most_iterations = 2
raised(old, v) = finite(v) ? greater(old, v) : old
see_row(unused) = (h_most = raised(h_most, cell('h')), most_iterations = raised(most_iterations, cell('iterations')), \
                   see(cell('gap')))
stats data using (see_row(0), 0) nooutput
step_of(rung) = h_most / 4.**(rung - 1)
step_name(h) = '{/:Italic h} = '.(is_dyadic(h) ? power_of_two(h) : number_text(h, 3))
gap_of(k, rung) = result_of_row(0) == k && abs(cell('h') - step_of(rung)) <= 1e-6 * h_most ? place(cell('gap')) : NaN
iterations_of(k, rung) = gap_of(k, rung) == gap_of(k, rung) ? cell('iterations') : NaN

most_tics = 7
load 'common/log_axis.gp'
eval logarithmic_axis('x', 0.7, 1.4 * most_iterations, inner_width(0))
set xlabel axis_title('x', 'iterations') offset 0, 0.4
set ylabel 'gap to backward Euler'
unused = (sum [rung = 1:rungs] add_entry(step_name(step_of(rung)))) + (sum [k = 1:results] add_entry(result_name(k)))
eval below_key(key_in_rows(0))
eval heading
# gnuplot reads a title even if its loop is empty.
do for [format in formats] {
    eval open(format)
    plot for [rung = 1:rungs] data using (iterations_of(1, rung)):(gap_of(1, rung)) with lines linetype rung linewidth 1 \
             title entry[rung] at screen entry_x(rung), entry_y(rung), \
         for [k = 2:results] for [rung = 1:rungs] data using (iterations_of(k, rung)):(gap_of(k, rung)) \
             with points linetype rung pointtype 2 * k + 2 notitle, \
         keyentry with lines linecolor rgb ink dashtype solid \
             title entry[rungs + 1] at screen entry_x(rungs + 1), entry_y(rungs + 1), \
         for [k = 2:results] keyentry with points linecolor rgb ink pointtype 2 * k + 2 \
             title entry[rungs + k] at screen entry_x(rungs + k), entry_y(rungs + k)
}
unset output
