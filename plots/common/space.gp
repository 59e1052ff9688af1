
# ---- The region: the particles with the box, or else with the obstacles
if (low[1] > high[1]) { unused = include(0., 0., 0., 1.) }
middle(a) = (low[a] + high[a]) / 2
center(s, a) = sphere_center[3 * s - 3 + a]
normal(p, a) = plane_normal[3 * p - 3 + a] / sqrt(sum [j = 1:3] plane_normal[3 * p - 3 + j]**2)
foot(p, a) = middle(a) - normal(p, a) * \
    (sum [m = 1:3] normal(p, m) * (middle(m) - plane_point[3 * p - 3 + m]))
array frame_low[3]
array frame_high[3]
if (has_box) {
    do for [c = 0:7] {
        unused = sum [a = 1:3] reach(a, box_origin[a] + (sum [e = 1:3] (c & (1 << (e - 1)) ? edge(e, a) : 0.)), 0)
    }
} else {
    do for [s = 1:spheres] { unused = include(center(s, 1), center(s, 2), center(s, 3), sphere_radius[s]) }
    # A plane's own point, if near, tends to be the place of interest, such as the tip of a wedge.
    do for [p = 1:planes] {
        near = (sum [a = 1:3] (plane_point[3 * p - 3 + a] - middle(a))**2) < \
            4 * (sum [a = 1:3] (high[a] - low[a])**2)
        anchor(a) = near ? plane_point[3 * p - 3 + a] : foot(p, a)
        unused = include(anchor(1), anchor(2), anchor(3), 0)
    }
}
do for [a = 1:3] {
    frame_low[a] = has_box ? box_origin[a] : low[a]
    frame_high[a] = has_box ? box_origin[a] + box_size[a] : high[a]
}
u_low = u_of(low[1], 0, high[3]);       u_high = u_of(high[1], 0, low[3])
v_low = v_of(high[1], low[2], high[3]); v_high = v_of(low[1], high[2], low[3])
extent = greater(u_high - u_low, v_high - v_low)
if (extent <= 1e-13 * (abs(u_low) + abs(v_low)) + 1e-100) { extent = greater(1, 1e-3 * (abs(u_low) + abs(v_low))) }

# The margin also keeps a flat or a thin scene from collapsing to a line.
margin = (dimension == 3 ? 0.09 : box_shear != 0 ? 0.08 : 0.04) * extent
u_pad = greater(margin, (extent / 3 - (u_high - u_low)) / 2)
v_pad = greater(margin, (extent / 5 - (v_high - v_low)) / 2)
u_low = u_low - u_pad; u_high = u_high + u_pad
v_low = v_low - v_pad; v_high = v_high + v_pad
aspect = (u_high - u_low) / (v_high - v_low)
set xrange [u_low:u_high]
set yrange [v_low:v_high]
unset grid
unset key
set border linecolor rgb faint linewidth 0.5
set tics out nomirror scale 0.4 textcolor rgb ink font ',7'
has_axes = dimension == 2
extents = ''
if (!has_axes) { unset border; unset xtics; unset ytics }

# ---- The corners of the box. `frame_low` and `frame_high` follow its walls, if they move.
corner(c, a) = (c & (1 << (a - 1)) ? frame_high[a] : frame_low[a]) + \
               (sum [e = a + 1:3] (c & (1 << (e - 1)) ? edge(e, a) : 0.))
corner_u(c) = u_of(corner(c, 1), corner(c, 2), corner(c, 3))
corner_v(c) = v_of(corner(c, 1), corner(c, 2), corner(c, 3))
pair(u, v) = sprintf('%.17g, %.17g', u, v)
edge_point(from, to, share) = pair(corner_u(from) + share * (corner_u(to) - corner_u(from)), \
                                   corner_v(from) + share * (corner_v(to) - corner_v(from)))
# For a terminal that cannot dash a line, each dash is a line of its own.
if (!exists('lacks_dashes')) { lacks_dashes = 0 }
if (dimension == 3) {
    # Without a box the bounds are the particles' own, and their last digits would only crowd the labels.
    grain = 10.**floor(log10(extent) - 1)
    bound(x) = !has_box && abs(x) < 1e9 * grain ? grain * floor(x / grain + 0.5) : x
    bounds(a) = sprintf('{/:Italic %s} [%s, %s]', axis_name(a), number_text(bound(frame_low[a]), 3), \
                        number_text(bound(frame_high[a]), 3))
    side(a) = frame_high[a] - frame_low[a]
    # Bounds that are long, or too close for their digits, give way to the length.
    axis_label(a) = is_tilted || label_width(bounds(a)) > 1 || digits_for(frame_low[a], side(a)) > 3 ? \
        sprintf('{/:Italic L_%s} = %s', axis_name(a), number_text(side(a), 3)) : bounds(a)
    extents = axis_label(1).',   '.axis_label(2).',   '.axis_label(3)
    letter(a) = sprintf('{/:Italic %s}', axis_name(a))
    set label letter(1) at (corner_u(4) + corner_u(5)) / 2, (corner_v(4) + corner_v(5)) / 2 center \
        offset 0, (box_shear != 0 ? -1 : -0.5) font ',7'
    set label letter(2) at (corner_u(4) + corner_u(6)) / 2, (corner_v(4) + corner_v(6)) / 2 center offset -1, 0 font ',7'
    set label letter(3) at (corner_u(5) + corner_u(1)) / 2, (corner_v(5) + corner_v(1)) / 2 center offset 0.9, -0.3 font ',7'
}
seams = (has_seam(1) ? ', x' : '').(has_seam(2) ? ', y' : '').(has_seam(3) ? ', z' : '')
opens = (is_open(1) ? ', x' : '').(is_open(2) ? ', y' : '').(is_open(3) ? ', z' : '')
space_note = !has_box ? (planes + spheres > 0 ? 'no box' : 'free space') : \
    (seams ne '' ? 'periodic in'.seams[2:] : strlen(opens) == 3 * dimension ? 'no walls' : 'walls') . \
    (opens eq '' ? '' : '; open in'.opens[2:]).(box_shear != 0 ? '; shear '.number_text(box_shear, 3) : '')

# ---- Obstacles. In 2D the solid side is shaded. In 3D a plane is drawn as far as it bounds the free space.
solid = '#DCDCDC'
height_over(p, x, y, z) = normal(p, 1) * (x - plane_point[3 * p - 2]) + \
    normal(p, 2) * (y - plane_point[3 * p - 1]) + normal(p, 3) * (z - plane_point[3 * p])
view_u(c) = c % 4 == 0 || c % 4 == 3 ? u_low : u_high
view_v(c) = c % 4 < 2 ? v_low : v_high

# A hollow circle is a hole in a solid picture.
has_dish = dimension == 2 && (sum [s = 1:spheres] (sphere_hollow[s] != 0)) == 1
if (has_dish) {
    set object 1 rectangle from graph 0, 0 to graph 1, 1 behind fillcolor rgb solid fillstyle solid noborder
}

# For eval: cuts the polygon `shape`, a list of coordinates, down to where keep(x, y, z) is not negative.
vertices(list) = words(list) / 3
vertex(n, a) = real(word(shape, 3 * (n % vertices(shape)) + a))
between(n, share, a) = vertex(n, a) + share * (vertex(n + 1, a) - vertex(n, a))
triple(x, y, z) = sprintf(' %.15e %.15e %.15e', x, y, z)
point_on(n, share) = triple(between(n, share, 1), between(n, share, 2), between(n, share, 3))
kept(n) = keep(vertex(n, 1), vertex(n, 2), vertex(n, 3))
cut_edge(n) = (kept(n) >= 0 ? point_on(n, 0) : '') . \
              ((kept(n) < 0) != (kept(n + 1) < 0) ? point_on(n, kept(n) / (kept(n) - kept(n + 1))) : '')
cut_from(n) = n < vertices(shape) ? cut_edge(n).cut_from(n + 1) : ''
cut = 'shape = cut_from(0)'
seen(n) = pair(u_of(vertex(n, 1), vertex(n, 2), vertex(n, 3)), v_of(vertex(n, 1), vertex(n, 2), vertex(n, 3)))
path_from(n) = seen(n).(n < vertices(shape) ? ' to '.path_from(n + 1) : '')

do for [p = 1:(dimension == 2 ? planes : 0)] {
    shape = ''
    do for [c = 0:3] { shape = shape.triple(view_u(c), view_v(c), 0) }
    keep(x, y, z) = -height_over(p, x, y, z)
    eval cut
    if (vertices(shape) >= 3) {
        eval 'set object polygon from '.path_from(0).' back noclip fillcolor rgb solid fillstyle solid noborder'
    }
}

on_axis(a, x, y, z) = a == 1 ? x : a == 2 ? y : z
share_of_region(a, x, y, z) = dimension == 2 ? (a == 1 ? (x - u_low) / (u_high - u_low) : (y - v_low) / (v_high - v_low)) : \
    has_box ? fraction(a, x - box_origin[1], y - box_origin[2], z - box_origin[3]) : \
    (on_axis(a, x, y, z) - low[a]) / greater(high[a] - low[a], 1e-9 * extent)
array along[3]
array across[3]
patch(p, i, j, a) = foot(p, a) + 2 * extent * (i * along[a] + j * across[a])
patch_corner(p, i, j) = triple(patch(p, i, j, 1), patch(p, i, j, 2), patch(p, i, j, 3))
do for [p = 1:planes] {
    flat = sqrt(normal(p, 1)**2 + normal(p, 2)**2)
    along[1] = flat > 1e-6 ? -normal(p, 2) / flat : 1.
    along[2] = flat > 1e-6 ? normal(p, 1) / flat : 0.
    along[3] = 0.
    do for [a = 1:3] {
        b = a % 3 + 1
        c = b % 3 + 1
        across[a] = normal(p, b) * along[c] - normal(p, c) * along[b]
    }
    shape = patch_corner(p, -1, -1).patch_corner(p, 1, -1).patch_corner(p, 1, 1).patch_corner(p, -1, 1)
    slack = 1e-9 * extent
    do for [q = 1:planes] {
        keep(x, y, z) = height_over(q, x, y, z) + slack
        eval cut
    }
    do for [a = 1:dimension] {
        keep(x, y, z) = share_of_region(a, x, y, z) + 1e-9
        eval cut
        keep(x, y, z) = 1 + 1e-9 - share_of_region(a, x, y, z)
        eval cut
    }
    # Seen edge on, in 2D, the patch is the surface line.
    if (vertices(shape) >= 3) {
        eval 'set object polygon from '.path_from(0).' back noclip fillcolor rgb solid ' . \
             (dimension == 3 ? 'fillstyle transparent solid 0.5 border rgb faint linewidth 0.5' : \
                               'fillstyle empty border rgb ink linewidth 0.9')
    }
}

# ---- An image of a sphere is shown if it reaches into the box. Under shear, the row above has slid by `slide`.
array place[3]
reach_of(a, r) = r * sqrt(fraction(a, 1., 0., 0.)**2 + fraction(a, 0., 1., 0.)**2 + fraction(a, 0., 0., 1.)**2)
place_fraction(a) = fraction(a, place[1] - box_origin[1], place[2] - box_origin[2], place[3] - box_origin[3])
shift_place(e, n) = sum [j = 1:3] (place[j] = place[j] + n * (e == 2 && j == 1 ? edge(e, j) + slide : edge(e, j)))
to_image(e, n, r) = !has_seam(e) ? n == 0 : \
    (shift_place(e, n - floor(place_fraction(e))), abs(place_fraction(e) - 0.5) < 0.5 + reach_of(e, r))
is_shown(s, n) = (sum [j = 1:3] (place[j] = center(s, j)), to_image(3, n / 9 - 1, sphere_radius[s]) && \
    to_image(2, n / 3 % 3 - 1, sphere_radius[s]) && to_image(1, n % 3 - 1, sphere_radius[s]))
first_sphere_tag = 100
sphere_tags = 0
now = NaN
load 'common/box.gp'
