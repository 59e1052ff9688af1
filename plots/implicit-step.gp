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

step_name(h) = '{/:Italic h} = '.(is_dyadic(h) ? sprintf('2^{%s}', signed(int(floor(log2(h) + 0.5)))) : sprintf('%.3g', h))
gap_of(k, rung) = result_of_row(0) == k && abs(cell('h') - step_of(rung)) <= 1e-6 * h_most ? place(cell('gap')) : NaN
iterations_of(k, rung) = gap_of(k, rung) == gap_of(k, rung) ? cell('iterations') : NaN

most_tics = 7
load 'common/log_axis.gp'
set logscale x 2
set xrange [0.7:1.4 * most_iterations]
set xtics 1, (most_iterations > 1024 ? 8 : most_iterations > 16 ? 4 : 2) format '%g'
unset mxtics
set xlabel 'iterations' offset 0, 0.4
set ylabel 'gap to backward Euler'
set margins at screen from_left(left), at screen 1 - from_left(right), \
            at screen bottom / height, at screen from_top(key_depth(greater(rungs, results)))
eval heading
# gnuplot reads a title even if its loop is empty.
do for [format in formats] {
    eval open(format)
    plot for [rung = 1:rungs] data using (iterations_of(1, rung)):(gap_of(1, rung)) with lines linetype rung linewidth 1 \
             title step_name(step_of(rung)) at screen key_x(-0.2), key_y(rung), \
         for [k = 2:results] for [rung = 1:rungs] data using (iterations_of(k, rung)):(gap_of(k, rung)) \
             with points linetype rung pointtype 2 * k + 2 notitle, \
         keyentry with lines linecolor rgb ink dashtype solid title result_name(1) at screen key_x(1), key_y(1), \
         for [k = 2:results] keyentry with points linecolor rgb ink pointtype 2 * k + 2 \
             title result_name(k > results ? 1 : k) at screen key_x(1), key_y(k)
}
unset output
