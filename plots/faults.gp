load 'common/style.gp'
load 'common/text.gp'

# ---- Which check catches which fault, with the reference and by the laws alone. The CSV has a row per cell,
# fault by fault. An earlier one has only the first score.
faults = |fault|
checks = |check|
has_laws = exists('applied_alone')
fault_of(row) = int(row) / checks + 1
check_of(row) = int(row) % checks + 1
applies(row) = applied[fault_of(row)][check_of(row):check_of(row)] eq '1'
applies_alone(row) = applied_alone[fault_of(row)][check_of(row):check_of(row)] eq '1'

array catches[faults]
array catches_alone[faults]
array breaks[faults]
do for [f = 1:faults] { catches[f] = 0; catches_alone[f] = 0 }
stats data using (f = fault_of($0), catches[f] = catches[f] + int(column('caught'))) nooutput

# The second panel starts after the first one's counts, and has only the checks that applied without the reference.
array place[checks]
columns = checks + 2
if (has_laws) {
    stats data using (f = fault_of($0), breaks[f] = strcol('breaks_a_law'), \
                      catches_alone[f] = catches_alone[f] + int(column('caught_alone'))) nooutput
    columns = checks + 3
    do for [c = 1:checks] {
        used = sum [f = 1:faults] (applied_alone[f][c:c] eq '1')
        columns = columns + (used > 0)
        place[c] = used ? columns : NaN
    }
    count_alone = greater(columns, checks + 7) + 1.5
    columns = count_alone + 2
}

caught_color = 0x0072B2
missed_color = 0xDDDDDD
escaped_color = '#D55E00'

# Sizes in inches. The figure grows with the matrix and its names.
cell_width = 0.133
cell_height = 0.125
name_width(name) = 7. / type_size * text_width(name)
longest_fault = 0
longest_check = name_width('caught by')
do for [f = 1:faults] { longest_fault = greater(longest_fault, name_width(fault[f])) }
do for [c = 1:checks] { longest_check = greater(longest_check, name_width(check[c])) }
left = 0.1 + longest_fault
right = 0.05
top = 0.15 + longest_check + (has_laws ? 0.26 : 0)
bottom = 0.3
if (left + columns * cell_width + right > width) { width = left + columns * cell_width + right }
height = top + faults * cell_height + bottom
left = width - right - columns * cell_width
set margins at screen left / width, at screen 1 - right / width, \
            at screen bottom / height, at screen 1 - top / height

unset border
unset grid
unset tics
set xrange [0.5:columns + 0.5]
set yrange [faults + 0.5:0.5]
set key samplen 1 font ',7'
do for [c = 1:checks] { set label check[c] at c, 0.1 rotate by 90 left noenhanced font ',7' }
set label 'caught by' at checks + 1.5, 0.1 rotate by 90 left font ',7' textcolor rgb faint
do for [f = 1:faults] {
    color = catches[f] ? ink : escaped_color
    set label fault[f] at 0.3, f right noenhanced font ',7' textcolor rgb color
    set label (catches[f] ? sprintf('%d', catches[f]) : 'none') at checks + 1.5, f center font ',7' \
        textcolor rgb color
}
if (has_laws) {
    caught = sum [f = 1:faults] (catches[f] > 0)
    caught_alone = sum [f = 1:faults] (catches_alone[f] > 0)
    breaking = sum [f = 1:faults] (catches_alone[f] > 0 || breaks[f] eq '1')
    set label sprintf('With the reference: %d of %d', int(caught), faults) \
        at first 0.55, screen from_top(0.11) font typeface.':Bold,7'
    set label sprintf('Laws alone: %d of %d that break one', int(caught_alone), int(breaking)) \
        at first (columns < checks + 17 ? columns - 13.5 : checks + 3.55), \
           screen from_top(columns < checks + 17 ? 0.23 : 0.11) font typeface.':Bold,7'
    do for [c = 1:checks] {
        if (finite(place[c])) { set label check[c] at place[c], 0.1 rotate by 90 left noenhanced font ',7' }
    }
    set label 'caught by' at count_alone, 0.1 rotate by 90 left font ',7' textcolor rgb faint
    do for [f = 1:faults] {
        if (catches_alone[f]) {
            set label sprintf('%d', catches_alone[f]) at count_alone, f center font ',7' textcolor rgb ink
        } else {
            set label (breaks[f] eq '0' ? 'lawful' : 'none') at count_alone - 0.7, f left font ',7' \
                textcolor rgb (breaks[f] eq '0' ? faint : escaped_color)
        }
    }
}

# Panel 0 is the first score, and panel 1 the second.
place_of(panel, row) = panel ? place[check_of(row)] : check_of(row)
is_caught(panel) = column(panel ? 'caught_alone' : 'caught') > 0
is_tried(panel, row) = is_caught(panel) || (panel ? applies_alone(row) : applies(row))
cell_color(panel, row) = is_caught(panel) ? caught_color : is_tried(panel, row) ? missed_color : 0xFFFFFF
do for [format in formats] {
    eval open(format)
    plot for [panel = 0:has_laws] data using (place_of(panel, $0)):(fault_of($0)):(0.45):(0.43):(cell_color(panel, $0)) \
             with boxxyerror fillstyle solid noborder linecolor rgb variable notitle, \
         for [panel = 0:has_laws] data using (is_tried(panel, $0) ? NaN : place_of(panel, $0)):(fault_of($0)) \
             with points pointtype 7 pointsize 0.1 linecolor rgb faint notitle, \
         keyentry with boxes fillstyle solid noborder linecolor rgb caught_color \
             title 'caught' at screen 1 - from_left(2.1), 0.13 / height, \
         keyentry with boxes fillstyle solid noborder linecolor rgb missed_color \
             title 'missed' at screen 1 - from_left(1.45), 0.13 / height, \
         keyentry with points pointtype 7 pointsize 0.1 linecolor rgb faint \
             title 'does not apply' at screen 1 - from_left(0.8), 0.13 / height
}
unset output
