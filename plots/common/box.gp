
# ---- The box and the spheres at the time `now`, which may be NaN. Loaded again, it replaces what it drew.
# Walls are solid, seams dashed and open faces dotted. In 3D, an edge is solid if a wall ends there.
box_tag = 200
unset for [n = 201:900] arrow n
do for [a = 1:(has_box || dimension == 3 ? dimension : 0)] {
    on_wall = (sum [b = 1:dimension] (b != a && has_walls(b))) > 0
    is_bare = !on_wall && (sum [b = 1:dimension] (b != a && has_seam(b))) == 0
    do for [c = 0:(1 << dimension) - 1] {
        far = c | (1 << (a - 1))
        # The three edges at corner 0 are behind everything.
        hidden = dimension == 3 && c == 0
        pieces = !lacks_dashes || on_wall ? 1 : is_bare && has_box ? 0 : 49
        do for [n = 0:(far != c ? pieces - 1 : -1):2] {
            box_tag = box_tag + 1
            eval 'set arrow box_tag from '.edge_point(c, far, 1. * n / pieces).' to '.edge_point(c, far, (n + 1.) / pieces) . \
                 (hidden || is_bare ? ' nohead back linewidth 0.5 linecolor rgb faint' : \
                                      ' nohead front linewidth 0.9 linecolor rgb ink') . \
                 (on_wall ? '' : !is_bare ? ' dashtype (4, 4)' : has_box ? ' dashtype (1, 4)' : ' dashtype (3, 5)')
        }
    }
}

# Under shear, a mark shows where the seam of the image above has slid to, and an arrow which way it goes.
strain = box_shear != 0 && now == now ? box_shear * box_size[2] * now / box_size[1] : 0.
slide = box_size[1] * (strain - floor(strain + 0.5))
do for [side = -1:(box_shear != 0 && now == now ? 1 : -2):2] {
    seam_x = box_origin[1] + side * slide + (side * slide < 0 ? box_size[1] : 0)
    seam_y = side > 0 ? frame_high[2] : frame_low[2]
    seam_z = side > 0 ? frame_low[3] : frame_high[3]
    rise = side * 0.07 * extent
    way = side * sgn(box_shear) * (dimension == 3 ? 0.06 : 0.07) * extent
    seam_at(dx, dy) = pair(u_of(seam_x + dx, seam_y + dy, seam_z), v_of(seam_x + dx, seam_y + dy, seam_z))
    eval 'set arrow '.(box_tag + 2 + side).' from '.seam_at(0, 0).' to '.seam_at(0, rise) . \
         ' nohead front linewidth 0.9 linecolor rgb ink dashtype solid'
    eval 'set arrow '.(box_tag + 3 + side).' from '.seam_at(0, rise / 2).' to '.seam_at(way, rise / 2) . \
         ' head filled size first 0.025 * extent, 25 fixed front linewidth 0.7 linecolor rgb ink dashtype solid'
}

unset for [n = first_sphere_tag + 1:first_sphere_tag + sphere_tags] object n
sphere_tags = 0
do for [s = 1:spheres] {
    do for [n = 0:26] {
        if (is_shown(s, n)) {
            sphere_tags = sphere_tags + 1
            eval 'set object first_sphere_tag + sphere_tags circle at ' . \
                 pair(u_of(place[1], place[2], place[3]), v_of(place[1], place[2], place[3])) . \
                 ' size sphere_radius[s] clip linewidth 0.9 ' . \
                 (!sphere_hollow[s] ? 'back fillcolor rgb '.(dimension == 3 ? '"#B4B4B4"' : 'solid').' fillstyle solid' : \
                  has_dish ? 'behind fillcolor rgb "white" fillstyle solid' : 'back fillstyle empty').' border rgb ink'
        }
    }
}
