load 'common/layout.gp'

# Results of 0.1.0 have only upright boxes, and do not say so.
if (!exists('box_shear')) { array box_tilt[3] = [0., 0., 0.]; box_shear = 0.; open_axes = ''; moving_walls = 0 }

# ---- The view: (u, v) on the page and w toward the reader. 3D is a parallel projection with y up.
azimuth = dimension == 3 ? 28 * pi / 180 : 0
elevation = dimension == 3 ? 20 * pi / 180 : 0
cos_a = cos(azimuth); sin_a = sin(azimuth); cos_e = cos(elevation); sin_e = sin(elevation)
u_of(x, y, z) = x * cos_a - z * sin_a
v_of(x, y, z) = y * cos_e - (x * sin_a + z * cos_a) * sin_e
w_of(x, y, z) = y * sin_e + (x * sin_a + z * cos_a) * cos_e
axis_name(a) = 'xyz'[a:a]
has_seam(a) = has_box && a <= dimension && strstrt(periodic, axis_name(a)) > 0

is_open(a) = has_box && strstrt(open_axes, axis_name(a)) > 0
has_walls(a) = has_box && a <= dimension && !has_seam(a) && !is_open(a)

# The fractions of the box's edges that add up to a vector, and the part along axis a of edge e.
fraction(a, x, y, z) = a > dimension ? 0. : a == 3 ? z / box_size[3] : \
    a == 2 ? (y - box_tilt[3] * fraction(3, x, y, z)) / box_size[2] : \
    (x - box_tilt[1] * fraction(2, x, y, z) - box_tilt[2] * fraction(3, x, y, z)) / box_size[1]
edge(e, a) = a == e ? box_size[a] : a < e ? box_tilt[a + e - 2] : 0.
is_tilted = box_tilt[1] != 0 || box_tilt[2] != 0 || box_tilt[3] != 0
box_changes = box_shear != 0 || moving_walls > 0

# include() grows the region that the picture has to show.
array low[3] = [1e300, 1e300, 1e300]
array high[3] = [-1e300, -1e300, -1e300]
reach(a, c, r) = (c - r < low[a] ? (low[a] = c - r) : 0, c + r > high[a] ? (high[a] = c + r) : 0)
include(x, y, z, r) = (reach(1, x, r), reach(2, y, r), reach(3, z, r))
