load 'common/text.gp'
load 'common/axes.gp'

# ---- The margins around the axes, in inches. gnuplot would divide a whole width as an integer.
width = 1. * width
left = 0.62
right = 0.12
bottom = 0.4
inner_width(unused) = width - left - right
inner_height(key_rows) = height - bottom - key_depth(key_rows)
# For eval: one pair of axes, below a key of this many rows.
below_key(rows) = sprintf('set margins at screen %g, at screen %g, at screen %g, at screen %g', \
                          from_left(left), 1 - from_left(right), bottom / height, from_top(key_depth(rows)))
# Stacked panels name their y axes in one line, with: set label 106 NAME @beside_axis
beside_axis = 'at screen from_left(0.12), graph 0.5 center rotate by 90'

# ---- The top line has the experiment's name and the `note`, which gets a line of its own if they would meet.
# Set the note before the margins.
bold = 1.16
small = 7. / type_size
name_shown = shortened(experiment, (width - 0.1) / bold)
name_width = bold * text_width(name_shown)
note_depth(unused) = note ne '' && name_width + small * label_width(note) > width - 0.2 ? line_height : 0
heading = "set label 101 name_shown at screen from_left(0.05), from_top(0.09) noenhanced font typeface.':Bold,8'; " . \
          "set label 102 note at screen 1 - from_left(0.05), from_top(0.09 + note_depth(0)) right font ',7' " . \
          "textcolor rgb faint"

# ---- The key lies above the axes, where it can cover nothing.
key_x(inches) = from_left(left + 0.29 + inches)
key_y(row) = from_top(0.11 + note_depth(0) + row * line_height)
key_depth(rows) = 0.25 + note_depth(0) + rows * line_height

# add_entry() numbers the entries from 1. Then key_in_columns() or key_in_rows() places them, and gives the number
# of rows. Plot entry n with: title entry[n] at screen entry_x(n), entry_y(n). An empty entry leaves a gap.
array entry[96]
array entry_width[|entry|]
array entry_start[|entry|]
array entry_row[|entry|]
array column_start[|entry| + 1]
unused = sum [key_n = 1:|entry|] (entry[key_n] = '', 0)
entries = 0
sample_width = 0.33
key_room = width - 0.1
add_entry(label) = entries == |entry| ? entries : (entries = entries + 1, entry[entries] = label, \
    entry_width[entries] = label eq '' ? 0 : sample_width + label_width(label), entries)
# An entry that starts with a user's text, which is shortened so that the rest fits.
add_named_entry(name, rest) = add_entry(as_text(shortened(name, key_room - sample_width - label_width(rest))).rest)
widest_in(place, columns) = (key_widest = 0, sum [key_n = 0:(entries - place) / columns] \
    (key_widest = greater(key_widest, entry_width[place + key_n * columns])), key_widest)
key_width(columns) = (column_start[1] = 0, sum [key_c = 1:columns] \
    (column_start[key_c + 1] = column_start[key_c] + widest_in(key_c, columns) + 0.12), column_start[columns + 1] - 0.12)
fitting_columns(most) = key_width(most) <= key_room || most == 1 ? most : fitting_columns(most - 1)
# A deep key makes the figure taller, and not the axes flatter.
settle_key(inches) = (key_left = greater(0.05, lesser(left - 0.04, width - 0.05 - inches)), \
    key_rows = entry_row[entries], height = height + greater(0, key_rows - 3) * line_height, key_rows)
# There are fewer columns if that many do not fit.
key_in_columns(most) = entries == 0 ? 0 : (key_columns = fitting_columns(lesser(most, entries)), \
    sum [key_n = 1:entries] (entry_start[key_n] = column_start[(key_n - 1) % key_columns + 1], \
                             entry_row[key_n] = (key_n - 1) / key_columns + 1), settle_key(key_width(key_columns)))
# Each row takes as many entries as fit.
flow_entry(n) = (key_end > 0 && key_end + entry_width[n] > key_room ? (key_end = 0, key_line = key_line + 1) : 0, \
    entry_start[n] = key_end, entry_row[n] = key_line, key_end = key_end + entry_width[n] + 0.12, \
    key_widest = greater(key_widest, key_end - 0.12))
key_in_rows(unused) = entries == 0 ? 0 : (key_end = 0, key_line = 1, key_widest = 0, \
                                          sum [key_n = 1:entries] flow_entry(key_n), settle_key(key_widest))
# gnuplot reads a title even if its loop is empty, so any number is taken.
entry_x(n) = n > entries ? 0 : from_left(key_left + sample_width + entry_start[n])
entry_y(n) = n > entries ? 0 : key_y(entry_row[n])

# ---- For eval: a color bar at the figure's foot. Its range and its name are set apart from this.
color_bar = 'set colorbox horizontal user origin 0.25, 0.33 / height size 0.5, 0.06 / height'
