# Columns: panel curve h error floor, and for an ensemble its spread
load 'common/style.gp'
load 'common/layout.gp'
load 'common/log_range.gp'

# ---- Gather the rungs. A ladder is a curve in a panel; rows of panel 0 are not drawn.
curves = |curve_name|
panels = |panel_name|
ladder(p, c) = (p - 1) * curves + c
array rungs_of[panels * curves]
array mean_log[panels * curves]
do for [n = 1:panels * curves] { rungs_of[n] = 0; mean_log[n] = 0 }
x_least = 1e300; x_most = 0; saw_floor = 0
shown(v) = finite(v) && v > 0
is_marked(unused) = cell(abscissa eq 'seconds' ? 'scaled' : 'floor') > 0
see_spread(v) = shown(v) ? see(v) : 0
see_rung(n, x, y) = (see(y), see_spread(cell(lower_column)), see_spread(cell(upper_column)), \
    x_least = lesser(x_least, x), x_most = greater(x_most, x), saw_floor = saw_floor || is_marked(0), \
    shown(y) ? (rungs_of[n] = rungs_of[n] + 1, mean_log[n] = mean_log[n] + (log(y) - mean_log[n]) / rungs_of[n]) : 0)
stats data using (cell('panel') > 0 && shown(cell(abscissa)) ? \
                  see_rung(ladder(int(cell('panel')), int(cell('curve'))), cell(abscissa), cell('error')) : 0, 0) nooutput
if (x_most == 0) { x_least = 1.; x_most = 1. }

# ---- A triangle under the lowest ladder of each panel has its expected slope. If the highest ladder expects
# another, a second triangle lies above that.
array triangles[panels]
near(x) = x > x_left / 2.1 && x < x_right * 2.1
x_left = x_least**0.45 * x_most**0.55
x_right = x_least**0.17 * x_most**0.83
clearance = most > 0 ? greater(1.5, (most / least)**0.07) : 1
or_error(name) = shown(cell(name)) ? cell(name) : cell('error')
do for [p = 1:panels] {
    lowest_ladder = 0; highest_ladder = 0
    do for [n = ladder(p, 1):ladder(p, curves)] {
        if (slope[n] > 0 && rungs_of[n] > 1) {
            if (lowest_ladder == 0 || mean_log[n] < mean_log[lowest_ladder]) { lowest_ladder = n }
            if (highest_ladder == 0 || mean_log[n] > mean_log[highest_ladder]) { highest_ladder = n }
        }
    }
    triangles[p] = ''
    if (lowest_ladder > 0) {
        under = 1e300; over = 0
        stats data using (x = cell(abscissa), cell('panel') == p && shown(cell('error')) && near(x) ? \
            (under = lesser(under, or_error(lower_column) * (x_left / x)**slope[lowest_ladder]), \
             over = greater(over, or_error(upper_column) * (x_right / x)**slope[highest_ladder])) : 0, 0) nooutput
        if (over > 0) {
            triangles[p] = slope_triangle(x_left, under / clearance, x_right, slope[lowest_ladder])
            least = lesser(least, under / clearance**2.6)
        }
        if (over > 0 && slope[highest_ladder] != slope[lowest_ladder]) {
            triangles[p] = triangles[p].'; '.slope_triangle(x_right, over * clearance, x_left, slope[highest_ladder])
            most = greater(most, over * clearance**2.6)
        }
    }
}

# ---- Styles. Many values of one number go from dark to light; other curves repeat the colors with other marks.
array hues[7] = [0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0x000000, 0xE69F00, 0x56B4E9]
array marks[8] = [7, 4, 8, 13, 10, 5, 6, 12]
array mark_sizes[8] = [0.36, 0.55, 0.65, 0.5, 0.65, 0.36, 0.55, 0.6]
blend(a, b, t) = sum [byte = 0:2] int((1 - t) * ((a >> 8 * byte) & 255) + t * ((b >> 8 * byte) & 255)) << 8 * byte
grade(t) = blend(shades[int(t) + 1], shades[int(t) + 2], t - int(t))
hue(c) = graded && curves > 7 ? grade(4.3 * (c - 1) / (curves - 1)) : hues[(c - 1) % 7 + 1]
mark(c) = marks[(c - 1) % 8 + 1]
mark_size(c) = mark_sizes[(c - 1) % 8 + 1]
do for [c = 1:curves] {
    set style line c linetype (graded && curves > 7 ? 1 : c) linecolor rgb hue(c) linewidth 1 \
        pointtype mark(c) pointsize mark_size(c)
}
# More bands than this would mix to colors of their own.
has_band = lower_column eq 'lower_quartile' && curves <= 4
has_bars = lower_column ne 'error' && !has_band

# ---- Names are plain text, but numbers among their words are typeset: 1e-07 as a power of ten, 0.03125 as one of two.
count_of(s, letters) = sum [i = 1:strlen(s)] (strstrt(letters, s[i:i]) > 0)
is_whole(s) = s ne '' && count_of(s, '0123456789') == strlen(s)
is_decimal(s) = is_whole(s[1:1]) && count_of(s, '0123456789.') == strlen(s) && count_of(s, '.') <= 1
is_scientific(s, e) = e > 1 && is_decimal(s[1:e - 1]) && count_of(s[e + 1:e + 1], '+-') && is_whole(s[e + 2:strlen(s)])
# real() needs a point, or it may read an integer.
decimal(s) = real(s.(strstrt(s, '.') ? '' : '.0'))
size_of(s, e) = e ? decimal(s[1:e - 1]) * 10.**decimal(s[e + 1:strlen(s)]) : decimal(s)
typeset_as(s, v) = v < 0.05 && is_dyadic(v) ? power_of_two(v) : strstrt(s, 'e') ? number_text(v, 12) : s
typeset_size(s) = is_decimal(s) || is_scientific(s, strstrt(s, 'e')) ? typeset_as(s, size_of(s, strstrt(s, 'e'))) : ''
typeset_word(s) = s[strlen(s):strlen(s)] eq ',' ? typeset_word(s[1:strlen(s) - 1]).',' : \
    s[1:1] eq '-' && typeset_size(s[2:strlen(s)]) ne '' ? '−'.typeset_size(s[2:strlen(s)]) : \
    typeset_size(s) ne '' ? typeset_size(s) : as_text(s)
typeset(s) = s eq '' ? '' : !strstrt(s, ' ') ? typeset_word(s) : \
             (strstrt(s, ' ') > 1 ? typeset_word(s[1:strstrt(s, ' ') - 1]) : '').' '.typeset(s[strstrt(s, ' ') + 1:strlen(s)])
fitted(s, inches) = label_width(typeset(s)) <= inches ? typeset(s) : as_text(shortened(s, inches))

# ---- The layout, in inches. Nothing but the triangles lies within the axes, so no text can cover a curve.
gap = 0.14
room = width - left - right
# A name that is too wide breaks at the comma nearest its middle.
nearer(a, b, middle) = abs(a - middle) < abs(b - middle) ? a : b
comma_in(s) = (comma = 0, sum [i = 1:strlen(s)] (s[i:i + 1] eq ', ' ? (comma = nearer(i, comma, strlen(s) / 2)) : 0), comma)
name_part(s, part) = comma_in(s) == 0 ? (part == 1 ? s : '') : part == 1 ? s[1:comma_in(s)] : s[comma + 2:strlen(s)]
narrowest = 1.2
do for [p = 1:panels] for [part = 1:2] {
    narrowest = greater(narrowest, 0.92 * label_width(typeset(name_part(panel_name[p], part))) - gap / 2)
}
do for [n = 1:panels * curves * (panels > 1)] { narrowest = greater(narrowest, small * text_width(finding[n]) + 0.1) }
# Two keys make a grid. Its rows follow the second key, or its columns do if the rows would be too long.
fitting = greater(1, int((room + gap) / (narrowest + gap)))
is_grid = panels_in_a_row > 1 && panels_in_a_row < panels && panels % panels_in_a_row == 0
transposed = is_grid && panels_in_a_row > fitting && panels / panels_in_a_row <= fitting
down = transposed ? panels_in_a_row : is_grid && panels_in_a_row <= fitting && panels > fitting ? \
       panels / panels_in_a_row : (panels + fitting - 1) / fitting
across = (panels + down - 1) / down
column_of(p) = transposed ? (p - 1) / down : (p - 1) % across
row_of(p) = transposed ? (p - 1) % down : (p - 1) / across
panel_width = (room - (across - 1) * gap) / across
panel_height = panels == 1 ? height - 0.85 : \
               greater(0.9, lesser(lesser(greater(1.3, 0.8 * panel_width), down > 1 ? 1.6 : 2.2), 7.2 / down - 0.5))
name_room = (panel_width + gap) / 0.91
name_lines = 1 + ((sum [p = 1:panels] (label_width(typeset(panel_name[p])) > name_room && comma_in(panel_name[p]) > 0)) > 0)

# A single panel has its orders in the key, on lines of their own if they would squeeze the names.
in_key(c) = panels > 1 || finding[c] eq '' ? '' : (curve_name[c] eq '' ? '' : ': ').finding[c]
wraps = panels == 1 && (sum [c = 1:curves] (label_width(typeset(curve_name[c]).in_key(c)) > key_room - sample_width)) > 0
do for [c = 1:curves * (curves > 1 || curve_name[1].in_key(1) ne '')] {
    unused = add_entry(fitted(curve_name[c], key_room - sample_width).(wraps ? '' : as_text(in_key(c))))
    if (wraps) { unused = add_named_entry(finding[c], '') }
}
key_rows = key_in_columns(wraps ? 1 : entries)
if (key_rows > 1 && !wraps) { key_rows = key_in_columns((entries + key_rows - 1) / key_rows) }
# Without a title, the key takes its place.
key_y(row) = from_top((experiment eq '' ? -0.04 : 0.11) + row * line_height)

# Several panels list their orders under their names, in lines as wide as they are.
array finding_x[panels * curves]
array finding_line[panels * curves]
finding_lines = 0
do for [p = 1:panels * (panels > 1)] {
    x = 0; line = 1
    do for [n = ladder(p, 1):ladder(p, curves)] {
        needed = 0.1 + small * text_width(finding[n])
        if (finding[n] ne '') {
            if (x > 0 && x + needed > panel_width + gap / 2) { x = 0; line = line + 1 }
            finding_x[n] = x; finding_line[n] = line; finding_lines = greater(finding_lines, line)
            x = x + needed + 0.04
        }
    }
}
head = panels > 1 ? 0.11 + 0.13 * name_lines + 0.12 * finding_lines : 0.02
array footnotes[|remark| + 1]
footnote_count = 0
do for [k = 1:|remark| + 1] {
    text = k <= |remark| ? remark[k] : !saw_floor ? '' : \
           abscissa eq 'seconds' ? '× time scaled from a longer run' : \
           check eq 'observable' ? '× within noise, not fitted' : '× at the floor, not fitted'
    joined = footnote_count > 0 ? footnotes[footnote_count].'; '.text : ''
    if (text ne '' && joined ne '' && small * text_width(joined) < width - 0.2) { footnotes[footnote_count] = joined } \
    else { if (text ne '') { footnote_count = footnote_count + 1; footnotes[footnote_count] = text } }
}
top = (experiment eq '' ? -0.04 : 0.11) + (key_rows + 0.8) * line_height
# A panel with no other below it has the labels of the x axis.
is_last(p) = transposed ? row_of(p) == down - 1 : p + across > panels
pitch = head + panel_height + 0.05
panel_left(p) = left + column_of(p) * (panel_width + gap)
panel_top(p) = top + row_of(p) * pitch + head
height = panel_top(panels) + panel_height + bottom + 0.12 * footnote_count

# ---- The axes, which all panels share
overhang = across > 1 ? gap / 2 - 0.02 : overhang
x_margin = greater(1.2, (x_most / x_least)**(across > 1 ? 0.09 : 0.06))
x_axis = abscissa eq 'h' && is_dyadic(x_least) && is_dyadic(x_most) && x_most > x_least ? \
         dyadic_axis('x', x_least / x_margin, x_most * x_margin, panel_width) : \
         abscissa eq 'h' && is_short_ladder(x_least, x_most) ? short_step_axis(x_least, x_most, x_margin, panel_width) : \
         logarithmic_axis('x', x_least / x_margin, x_most * x_margin, panel_width)
x_name = abscissa eq 'seconds' ? 'time (s)' : in_space ? 'cell size' : \
         check eq 'order' ? '{/:Italic h}' : 'time step {/:Italic h}'
y_name = check eq 'overlap' ? (of_rods ? 'largest error of a rigid constraint' : 'largest overlap') : \
         check eq 'energy' || check eq 'momentum' || check eq 'angular-momentum' ? 'relative drift' : \
         check eq 'observable' ? (against_itself ? 'change of the observable' : 'error of the observable') : \
         against_itself ? 'distance from the next finer run' : 'error'
most_tics = int(4 * panel_height)

in_ladder(c, v) = cell('panel') == p && cell('curve') == c ? v : NaN
x_of(c) = in_ladder(c, cell(abscissa))
edge(name) = shown(cell(name)) ? cell(name) : finite(cell(name)) ? 10.**lowest : NaN
unset key
do for [format in formats] {
    eval open(format)
    set multiplot
    do for [p = 1:panels] {
        unset label; unset arrow; unset object
load 'common/log_axis.gp'
        # Whole decades would leave much of a small panel empty.
        if (most > 0 && !saw_zero && !saw_nonfinite && floor(log10(1.4 * most)) - ceil(log10(least / 1.4)) >= 2 * stride - 1) {
            set yrange [greater(least / 1.4, 0.9999 * 10.**lowest):lesser(1.4 * most, 1.0001 * 10.**highest)]
        }
        if (p == 1) {
            eval heading
            do for [n = 1:entries] {
                set label entry[n] at screen entry_x(n), entry_y(n)
                if (!wraps || n % 2 == 1) {
                    c = wraps ? (n + 1) / 2 : n
                    set arrow from screen entry_x(n) - from_left(0.31), entry_y(n) rto screen from_left(0.26), 0 nohead linestyle c
                    set label '' at screen entry_x(n) - from_left(0.18), entry_y(n) point linestyle c front
                }
            }
            do for [k = 1:footnote_count] {
                set label footnotes[k] at screen 1 - from_left(right), (0.12 * (footnote_count - k) + 0.07) / height \
                    right noenhanced font ',7' textcolor rgb faint
            }
            # One name serves each axis of all panels.
            x = from_left(left + room / 2); y = from_top(panel_top(panels) + panel_height + 0.29)
            set label axis_title('x', x_label eq '' ? x_name : as_text(shortened(x_label, room))) at screen x, y center
            y = from_top((panel_top(1) + panel_top(panels) + panel_height) / 2)
            set label shortened(y_label eq '' ? y_name : y_label, down * panel_height + 2 * bottom - 0.1) \
                at screen from_left(0.12), y center rotate by 90 noenhanced
        }
        set margins at screen from_left(panel_left(p)), at screen from_left(panel_left(p) + panel_width), \
                    at screen from_top(panel_top(p) + panel_height), at screen from_top(panel_top(p))
        if (panels > 1) {
            do for [part = 1:name_lines] {
                y = panel_top(p) - head - 0.02 + 0.13 * part
                set label fitted(name_lines > 1 ? name_part(panel_name[p], part) : panel_name[p], name_room) \
                    at screen from_left(panel_left(p) + panel_width / 2), from_top(y) center
            }
            if (finding_lines > 0 && abscissa eq 'h' && column_of(p) == 0) {
                set label 'order' at screen from_left(left - 0.07), from_top(y + 0.13) right font ',7' textcolor rgb faint
            }
            do for [c = 1:curves] {
                n = ladder(p, c)
                if (finding[n] ne '') {
                    x = panel_left(p) + finding_x[n]; below = from_top(y + 0.01 + 0.12 * finding_line[n])
                    set label '' at screen from_left(x + 0.03), below point linestyle c
                    set label finding[n] at screen from_left(x + 0.09), below noenhanced font ',7'
                }
            }
        }
        if (column_of(p) > 0) {
            set ytics ('' (saw_zero ? zero_row : 10.**lowest) 1)
            set for [power = lowest:highest] ytics add ('' 10.**power power % stride != 0)
            set for [power = lowest:(stride == 1 ? highest : lowest) - 1] for [digit = 2:9] ytics add ('' digit * 10.**power 1)
        }
        eval x_axis
        if (!is_last(p)) { eval without_labels('x') }
        eval triangles[p]
        plot for [c = 1:curves * has_band] data using (x_of(c)):(edge(lower_column)):(edge(upper_column)) \
                 with filledcurves fillcolor rgb hue(c) fillstyle transparent solid 0.18 noborder, \
             for [c = 1:curves * has_bars] data \
                 using (x_of(c)):(edge(lower_column)):(0):(edge(upper_column) - edge(lower_column)) \
                 with vectors nohead linecolor rgb hue(c) linewidth 0.8 dashtype solid, \
             for [c = 1:curves] data using (x_of(c)):(shown(cell('error')) ? cell('error') : NaN) with lines linestyle c, \
             for [c = 1:curves] data using (x_of(c)):(place(cell('error'))) with points linestyle c, \
             for [c = 1:curves * saw_floor] data using (x_of(c)):(is_marked(0) ? place(cell('error')) : NaN) \
                 with points linecolor rgb ink pointtype 2 pointsize 0.8 linewidth 0.6, \
             '+' using (x_least):(place(least)) every ::0::0 with points pointtype -1
    }
    unset multiplot
}
unset output
