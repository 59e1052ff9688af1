# Columns: time id x y z radius speed fixed driven snapshot
# A case with constraints or moving walls adds: shape dx dy dz ex ey ez coarsened
# One whose particles have a column `type` adds that too, and is colored by it unless this says 'speed'.
color_by = 'type'
load 'common/style.gp'
load 'common/view.gp'

# ---- Read the table once. Each snapshot's time becomes a panel; the other rows are points of trails.
stats data using (column('snapshot')) nooutput
rows = int(STATS_records)
array T[rows]; array X[rows]; array Y[rows]; array Z[rows]; array R[rows]; array S[rows]; array P[rows]
has_mesh = STATS_columns > 10
if (STATS_columns <= 18) { color_by = 'speed' }
least_value = 0.
if (color_by ne 'speed') { stats data using (cell(color_by)) name 'TYPE' nooutput; least_value = TYPE_min }
# K is the shape. (DX, DY, DZ) leads to a line's other end or a face's second corner, and (EX, EY, EZ) to its third.
array K[rows]; array DX[rows]; array DY[rows]; array DZ[rows]; array EX[rows]; array EY[rows]; array EZ[rows]
coarsened = 0
read_shape(i) = (K[i] = int(coded('shape', 'disc sphere line face walls')), coarsened = column('coarsened') > 0, \
    DX[i] = cell('dx'), DY[i] = cell('dy'), DZ[i] = cell('dz'), EX[i] = cell('ex'), EY[i] = cell('ey'), EZ[i] = cell('ez'), \
    K[i] > 0 ? include(X[i] + DX[i], Y[i] + DY[i], Z[i] + DZ[i], 0) + include(X[i] + EX[i], Y[i] + EY[i], Z[i] + EZ[i], 0) : 0)
most_panels = 4
array panel_time[most_panels]
array walls_row[most_panels]
walls_shape = 4
panels = 0
followed = 0
top_value = 0.
panel_at(t) = (known = sum [q = 1:panels] (panel_time[q] == t ? q : 0), \
               known > 0 ? known : \
               panels < most_panels ? (panels = panels + 1, panel_time[panels] = t, panels) : -1)
count_followed(t) = (followed == 0 ? (trail_start = t) : 0, followed = followed + (t == trail_start), 0)
read_row(i) = (T[i] = column('time'), X[i] = cell('x'), Y[i] = cell('y'), Z[i] = cell('z'), \
    R[i] = finite(cell('radius')) ? cell('radius') : 0., \
    S[i] = column('fixed') > 0 ? -1. : column('driven') > 0 ? -2. : cell(color_by) - least_value, \
    P[i] = column('snapshot') > 0 ? panel_at(T[i]) : count_followed(T[i]), \
    finite(X[i] + Y[i] + Z[i]) ? include(X[i], Y[i], Z[i], R[i]) : 0, \
    has_mesh ? read_shape(i) : (K[i] = 0), K[i] == walls_shape ? (walls_row[P[i]] = i, P[i] = -1) : 0, \
    P[i] > 0 && finite(S[i]) && S[i] > top_value ? (top_value = S[i]) : 0)
stats data using (read_row(int($0) + 1), 0) nooutput
eval from_arrays
if (panels == 0) { panels = 1; panel_time[1] = T[rows] }
load 'common/space.gp'
load 'common/shapes.gp'
has_faces = has_mesh && (sum [i = 1:rows] (K[i] == face_shape)) > 0

# ---- Trails come first, in the table's order; then each panel's particles, from the back to the front
layers = dimension == 3 && !has_faces ? 256 : 1     # with faces, the table has that order
w_low = w_of(low[1], low[2], low[3])
w_span = greater(w_of(high[1], high[2], high[3]) - w_low, 1e-300)
layer(w) = finite(w) ? int((layers - 1) * (w - w_low) / w_span) : 0
buckets = 2 + panels * layers
array bucket[rows]
unused = sum [i = 1:rows] (bucket[i] = P[i] == 0 ? 1 : P[i] < 0 ? buckets : \
                           2 + (P[i] - 1) * layers + (layers > 1 ? layer(w_of(X[i], Y[i], Z[i])) : 0))
load 'common/sort.gp'
last_of(panel) = ends[1 + panel * layers]
U(i) = u_of(X[i], Y[i], Z[i])
V(i) = v_of(X[i], Y[i], Z[i])
dU(i) = has_mesh ? u_of(DX[i], DY[i], DZ[i]) : 0
dV(i) = has_mesh ? v_of(DX[i], DY[i], DZ[i]) : 0

# A trail's step comes from the same particle's row one time earlier, unless it crossed a seam in between.
earlier(n) = order[greater(1, int(n) - followed)]
jumps(a, i, j) = has_seam(a) && abs(fraction(a, X[i] - X[j], Y[i] - Y[j], Z[i] - Z[j])) > 0.5
is_step(i, j, panel) = P[i] == 0 && T[j] < T[i] && T[i] <= panel_time[panel] && \
                       !jumps(1, i, j) && !jumps(2, i, j) && !jumps(3, i, j)

has_rings = (sum [i = 1:rows] (S[i] == -2)) > 0
note = (model eq '' ? '' : model.', ').space_note.(has_rings ? '; rings: own force' : '') . \
       (coarsened ? '; mesh coarsened' : '')
load 'common/panels.gp'
inch = (u_high - u_low) / panel_width

# ---- Discs have their true radius, except that a point particle gets one that can be seen
crowd = has_mesh ? sum [i = 1:rows] (P[i] == 1 && K[i] == disc_shape) : last_of(1) - last_of(0)
dot = inch * (crowd > 500 ? 0.008 : 0.02)
radius(i) = R[i] > 0 ? greater(R[i], inch * (crowd > 16 || model eq 'pbd' ? 0.003 : 0.022)) : dot
if (top_value < 1e-200) { top_value = 1. }

load 'common/disc_colors.gp'
level(i) = S[i] < 0 ? levels - int(S[i]) : S[i] < top_value ? int(levels * S[i] / top_value) + 1 : levels

# Marks are true arcs, where gnuplot's circles are polygons that take ten times the time and space. A disc with
# a rim is two marks.
mark_size(r) = r / inch * 72 / mark_radius(format)
rim_width = 0.003 * inch
marks = has_rings || has_mesh || radius(order[last_of(1) > 0 ? last_of(1) : 1]) > 4 * rim_width ? 2 : 1
fill_radius(i) = S[i] == -2 ? ring_hole * radius(i) : radius(i) > 4 * rim_width ? radius(i) - rim_width : radius(i)
is_fill(n) = int(n) % marks == marks - 1
disc(panel, n) = order[lesser(last_of(panel - 1) + int(n) / marks + 1, rows)]

object_of(tag, i) = K[i] == face_shape ? \
        face_object(tag, U(i), V(i), dU(i), dV(i), u_of(EX[i], EY[i], EZ[i]), v_of(EX[i], EY[i], EZ[i]), \
                    shaded(fill[level(i)], DX[i], DY[i], DZ[i], EX[i], EY[i], EZ[i])) : \
    K[i] == line_shape ? line_object(tag, U(i), V(i), dU(i), dV(i)) : \
    K[i] == sphere_shape ? sphere_object(tag, U(i), V(i), R[i]) : \
    disc_object(tag, U(i), V(i), radius(i), fill[level(i)], rim[level(i)])
edge_width = edge_width_among(last_of(1) - last_of(0))
array objects[rows]
unused = sum [n = last_of(0) + 1:(has_faces ? last_of(panels) : 0)] \
    (objects[n] = object_of(first_tag + n - last_of(P[order[n]] - 1), order[n]), 0)

# Lines lie behind the discs, unless those would hide one, as they do a rod between two that touch.
largest = 0.
unused = sum [i = 1:rows] (K[i] == disc_shape ? (largest = greater(largest, R[i])) : 0)
lines_on_top = has_mesh && !has_faces && \
    (sum [i = 1:rows] (K[i] == line_shape && DX[i]**2 + DY[i]**2 + DZ[i]**2 < (3 * largest)**2)) > 0
line_width = lines_on_top ? lesser(0.9, 20 * largest / inch) : 0.9
line_part = 'discs using (i = disc(panel, $0), K[i] == line_shape && is_fill($0) ? U(i) : NaN):(V(i)):(dU(i)):(dV(i)) ' . \
            'with vectors nohead dashtype solid'

# A few types are named in a key, where the color bar would be.
array type_row[6]
types = 0
is_new_type(i) = S[i] >= 0 && (sum [n = 1:lesser(types, |type_row|)] (S[type_row[n]] == S[i])) == 0
unused = sum [i = 1:(color_by eq 'speed' ? 0 : rows)] \
    (types <= |type_row| && is_new_type(i) ? (types = types + 1, types <= |type_row| ? (type_row[types] = i) : 0) : 0)
type_rank(n) = sum [m = 1:types] (S[type_row[m]] < S[type_row[n]])
type_name(n) = color_by.' '.number_text(S[type_row[n]] + least_value, 6)
type_pitch = 0
do for [n = 1:(types <= |type_row| ? types : 0)] { type_pitch = greater(type_pitch, label_width(type_name(n)) + 0.28) }
if (type_pitch == 0 || type_pitch * types > width) { types = 0 }
type_x(n) = from_left((width - types * type_pitch) / 2 + type_rank(n) * type_pitch + 0.1)
if (types > 0) { color_bar = 'unset colorbox' }
eval linear_axis('cb', least_value, least_value + top_value, width / 2)
set cbtics offset 0, 0.6
set cblabel axis_title('cb', color_by) offset 0, 0.9
if (last_of(panels) - last_of(0) > 1000) { eval add_small_picture }

do for [format in formats] {
    eval open(format)
    set multiplot
    eval heading
    do for [panel = 1:panels] {
load 'common/next_panel.gp'
        unset for [n = 1:types] label 110 + n
        do for [n = 1:types * (panel == 1)] {
            set label 110 + n type_name(n) at screen type_x(n), 0.27 / height \
                point pointtype 7 pointsize 1 linecolor rgb fill[level(type_row[n])] offset 0.8, 0
        }
        now = panel_time[panel]
        if (moving_walls > 0) {
            i = walls_row[panel]
            unused = sum [a = 1:3] (frame_low[a] = on_axis(a, X[i], Y[i], Z[i]), \
                                    frame_high[a] = frame_low[a] + on_axis(a, DX[i], DY[i], DZ[i]))
        }
        if (box_changes) {
load 'common/box.gp'
        }
        # These arrays only count: a row's number finds its particle.
        array steps[greater(last_of(0), 1)]
        count = last_of(panel) - last_of(panel - 1)
        array discs[greater(marks * count, 1)]
        do for [n = 1:(has_faces ? count : 0)] { eval objects[last_of(panel - 1) + n] }
        # The last part draws nothing, and makes gnuplot show the color bar.
        plot steps using (i = order[$0 + 1], j = earlier($0 + 1), is_step(i, j, panel) ? U(j) : NaN):(V(j)): \
                 (U(i) - U(j)):(V(i) - V(j)) with vectors nohead linecolor rgb faint linewidth 0.5, \
             for [once = 1:(has_mesh && !has_faces && !lines_on_top)] @line_part linecolor rgb ink linewidth line_width, \
             for [once = 1:!has_faces] discs using (i = disc(panel, $0), K[i] == disc_shape ? U(i) : NaN):(V(i)): \
                 (mark_size(marks == 2 && is_fill($0) ? fill_radius(i) : radius(i))): \
                 (is_fill($0) ? fill[level(i)] : rim[level(i)]) \
                 with points pointtype 7 pointsize variable linewidth 0.01 linecolor rgb variable, \
             for [once = 1:lines_on_top] @line_part linecolor rgb 'white' linewidth 2.2 * line_width, \
             for [once = 1:lines_on_top] @line_part linecolor rgb ink linewidth line_width, \
             for [once = 1:(panel == 1)] discs every ::0::0 using (u_low):(v_low):(0) \
                 with points pointtype -1 linecolor palette
        if (has_faces) { eval no_objects(count) }
    }
    unset multiplot
}
unset output
