# Columns: id x y z error
load 'common/style.gp'
load 'common/view.gp'
load 'common/log_range.gp'

# ---- Where the error lives: large marks for the particles over the limit, dots for the others
see_place(x, y, z) = finite(x + y + z) ? include(x, y, z, 0) : 0
stats data using (see(cell('error')), see_place(cell('x'), cell('y'), cell('z')), 0) nooutput
crowd = STATS_records
load 'common/space.gp'

note = as_text(shortened(check, 0.45 * width)).' on '.as_text(shortened(backend[1], 0.45 * width))
unused = add_entry('within the limit') + add_entry('over the limit') + (saw_nonfinite ? add_entry('NaN or ∞') : 0)
top = key_depth(key_in_rows(0))
below = 0.42
tallest = 2.8
load 'common/one_panel.gp'

# The worst errors are the darkest.
decades = most > 10 ? ceil(log10(most)) : 1
set palette negative
set cbrange [0:decades]
set cbtics ('1' 0) offset 0, 0.5
set for [power = 1:decades] cbtics add ((power % (decades / 5 + 1) ? '' : sprintf('10^{%d}', power)) power)
set cblabel 'error / limit' offset 0, 0.9
eval color_bar

eval heading
set key Left reverse samplen 1
mark = crowd > 2000 ? 0.2 : crowd > 400 ? 0.35 : 0.5
U(shown) = shown ? u_of(cell('x'), cell('y'), cell('z')) : NaN
V(row) = v_of(cell('x'), cell('y'), cell('z'))
over(e) = finite(e) && e > 1
do for [format in formats] {
    eval open(format)
    plot data using (U(cell('error') <= 1)):(V($0)) with points pointtype 7 pointsize 0.3 * mark \
             linecolor rgb '#999999' title entry[1] at screen entry_x(1), entry_y(1), \
         data using (U(over(cell('error')))):(V($0)):(over(cell('error')) ? log10(cell('error')) : 0) \
             with points pointtype 7 pointsize mark linecolor palette notitle, \
         data using (U(over(cell('error')))):(V($0)) with points pointtype 6 pointsize mark linewidth 0.4 \
             linecolor rgb ink notitle, \
         keyentry with points pointtype 7 pointsize mark linecolor rgb shade_name(1) \
             title entry[2] at screen entry_x(2), entry_y(2), \
         for [once = 1:saw_nonfinite] data using (U(!finite(cell('error')))):(V($0)) \
             with points linetype 2 pointtype 2 pointsize 0.6 \
             title entry[entries] at screen entry_x(entries), entry_y(entries)
}
unset output
