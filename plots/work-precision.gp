# Columns: scheme tuned by_time by_count tolerance relaxation warm stiffness h error seconds evaluations scaled
load 'common/style.gp'
load 'common/results.gp'
load 'common/log_range.gp'

# ---- Error against two costs. Each panel shows the tunings that reach the tight error most cheaply by its cost.
array schemes[5] = ['PBD', 'PNGS', 'PGS', 'penalty', 'Moreau']
array costs[2] = ['seconds', 'evaluations']
array rankings[2] = ['by_time', 'by_count']
array cost_labels[2] = ['time (s)', 'constraint evaluations']
tight = has_metric(1, 'tight') ? metric(1, 'tight') : NaN
loose = has_metric(1, 'loose') ? metric(1, 'loose') : NaN

# Curves 1 to 5 are the reference's schemes, 6 and 7 two of those untuned, and the rest the other solvers.
curves = 7 + results
has_schemes = backend[1] eq 'reference'
panels = 1 + has_schemes
scheme_of_row(unused) = coded('scheme', 'pbd pngs pgs penalty moreau own') + 1
curve_of_row(panel) = strcol('backend') ne 'reference' ? 7 + result_of_row(0) : \
    cell('tuned') == 0 ? (scheme_of_row(0) == 2 || scheme_of_row(0) == 3 ? 4 + scheme_of_row(0) : 0) : \
    coded(rankings[panel], 'no loose tight both') >= 2 && scheme_of_row(0) <= 5 ? scheme_of_row(0) : 0
array solver_hues[4] = [0xE69F00, 0x56B4E9, 0x882255, 0x999933]
array solver_marks[7] = [5, 9, 11, 13, 15, 7, 3]
do for [c = 1:5] { set style line c linetype c linewidth 0.9 pointsize (c == 1 ? 0.35 : 0.5) }
do for [c = 6:7] { set style line c linetype c - 4 linecolor rgb '#A0A0A0' linewidth 0.7 pointtype 4 * c - 19 pointsize 0.35 }
do for [k = 1 + has_schemes:results] {
    set style line 7 + k linecolor rgb solver_hues[(k - has_schemes - 1) % 4 + 1] linewidth 1.6 dashtype solid \
        pointtype solver_marks[(k - has_schemes - 1) % 7 + 1] pointsize 0.5
}

# A run that went astray is left out, and one that is exact to rounding lies on the row for 0.
shown_error(unused) = !finite(cell('error')) || cell('error') > 1e4 * loose ? NaN : \
                      cell('error') < 1e-6 * tight ? 0 : cell('error')
is_shown(panel) = curve_of_row(panel) > 0 && finite(shown_error(0)) && cell(costs[panel]) > 0
curve(panel, c) = curve_of_row(panel) == c && is_shown(panel) ? place(shown_error(0)) : NaN
is_scaled(unused) = strcol('backend') ne 'reference' && cell('scaled') > 0

array cheapest[2] = [1e300, 1e300]
array dearest[2] = [0, 0]
any_scaled = 0
do for [panel = 1:panels] {
    stats data using (is_shown(panel) ? (see(shown_error(0)), any_scaled = any_scaled || is_scaled(0), \
                      cheapest[panel] = lesser(cheapest[panel], cell(costs[panel])), \
                      dearest[panel] = greater(dearest[panel], cell(costs[panel]))) : 0, 0) nooutput
    if (dearest[panel] == 0) { cheapest[panel] = 1.; dearest[panel] = 10. }
}
if (finite(tight) && finite(loose)) {
    unused = see(tight) + see(loose)
    set arrow from graph 0, first tight to graph 1, first tight nohead linecolor rgb faint linewidth 0.7
    set arrow from graph 0, first loose to graph 1, first loose nohead linecolor rgb faint linewidth 0.7
}
most_tics = 7

# ---- The key has an entry for each curve.
note = (has_schemes && verdict[1] ne 'pass' ? verdict[1].(any_scaled ? '; ' : '') : '') . \
       (any_scaled ? 'ringed: scaled from a longer run' : '')
array entry_curve[curves]
do for [c = 1:curves] {
    if (c <= 7 ? has_schemes : c > 7 + has_schemes) {
        n = c <= 5 ? add_entry(schemes[c]) : c <= 7 ? add_entry('untuned '.schemes[c - 4]) : \
            add_named_entry(backend[c - 7] eq 'opencl' ? 'OpenCL' : backend[c - 7], \
                            verdict[c - 7] eq 'pass' ? '' : ' ('.verdict[c - 7].')')
        entry_curve[n] = c
    }
}
key_rows = key_in_columns(width > 5 ? 5 : 3)

# ---- The panels share the error axis.
gap = 0.14
overhang = panels > 1 ? gap / 2 - 0.02 : overhang
panel_width = (width - left - right - (panels - 1) * gap) / panels
set tmargin at screen from_top(key_depth(key_rows))
set bmargin at screen bottom / height
do for [format in formats] {
    eval open(format)
    set multiplot
    do for [panel = 1:panels] {
        edge = left + (panel - 1) * (panel_width + gap)
        set lmargin at screen from_left(edge)
        set rmargin at screen from_left(edge + panel_width)
        eval logarithmic_axis('x', cheapest[panel] / 1.6, dearest[panel] * 1.6, panel_width)
        set xlabel axis_title('x', cost_labels[panel]) offset 0, 0.4
        if (panel == 1) {
            eval heading
            set ylabel 'error'
load 'common/log_axis.gp'
        } else {
            unset for [tag = 101:102] label tag
            unset ylabel
            set ytics ('' (saw_zero ? zero_row : 10.**lowest) 1)
            set for [power = lowest:highest] ytics add ('' 10.**power power % stride != 0)
            if (stride == 1) {
                set for [power = lowest:highest - 1] for [digit = 2:9] ytics add ('' digit * 10.**power 1)
            }
        }
        if (panel == panels && finite(tight) && finite(loose)) {
            set label 121 'tight' at graph 0.04, first tight offset 0, 0.4 font ',7' textcolor rgb faint
            set label 122 'loose' at graph 0.96, first loose right offset 0, 0.4 font ',7' textcolor rgb faint
        }
        plot for [n = entries:1:-1] data using (cell(costs[panel])):(curve(panel, entry_curve[n])) \
                 with linespoints linestyle entry_curve[n] notitle, \
             for [c = 8:curves * any_scaled] data using (cell(costs[panel])):(is_scaled(0) ? curve(panel, c) : NaN) \
                 with points linecolor rgb ink linewidth 0.5 pointtype 6 pointsize 0.95 notitle, \
             for [n = 1:entries * (panel == 1)] keyentry with linespoints linestyle entry_curve[n] \
                 title entry[n] at screen entry_x(n), entry_y(n)
    }
    unset for [tag = 121:122] label tag
    unset multiplot
}
unset output
