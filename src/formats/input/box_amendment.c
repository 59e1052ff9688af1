#include "formats/input/box_amendment.h"

#include <string.h>

void note_replaced_box(Snapshot *snapshot, const BoxAmendment *amendment, const char *path)
{
    if (amendment->sized.bounded && !box_is_upright(&snapshot->box) && !amendment->tilt_count &&
        !amendment->has_shear)
        warn_at(&snapshot->warnings, path, snapshot->line,
                "--box replaces the file's box, and with it its %s. Leave --box out to keep that",
                snapshot->box.shear != 0 ? "shear" : "tilt");
}

static void replace_box(Snapshot *snapshot, const Box *sized)
{
    const Vec origin = cell_is_general(&snapshot->cell) ? snapshot->cell.origin : snapshot->box.origin;
    snapshot->box = *sized;
    snapshot->box.origin = origin;
    snapshot->cell = (UnitCell){0};
    memset(snapshot->open, 0, sizeof snapshot->open);
    memset(snapshot->lacks_length, 0, sizeof snapshot->lacks_length);
}

// An axis that the user opens is no longer periodic, and the other way round.
static Status amend_faces(Box *box, const BoxAmendment *amendment, Error *error)
{
    Box opened = {.dimension = box->dimension};
    if (amendment->open)
        TRY(box_set_open(&opened, amendment->open, error));
    if (amendment->periodic)
        TRY(box_set_periodic(box, amendment->periodic, error));
    for (int axis = 0; axis < 3; axis++) {
        box->periodic[axis] &= amendment->periodic || !opened.open[axis];
        box->open[axis] = box->bounded && (opened.open[axis] || (box->open[axis] && !box->periodic[axis]));
    }
    return STATUS_OK;
}

Status snapshot_amend_box(Snapshot *snapshot, const BoxAmendment *amendment, double time, Error *error)
{
    if (amendment->sized.bounded)
        replace_box(snapshot, &amendment->sized);
    Box box = snapshot->box;
    TRY(amend_faces(&box, amendment, error));
    const char *reshapes = amendment->has_origin   ? "origin"
                           : amendment->tilt_count ? "tilt"
                           : amendment->has_shear  ? "shear"
                                                   : NULL;
    if (!box.bounded && (reshapes || box_has_seam(&box)))
        return FAIL(error, STATUS_BAD_INPUT, "--%s needs a box, and the file has none: give --box",
                    reshapes ? reshapes : "periodic");
    if (reshapes && cell_is_general(&snapshot->cell))
        return FAIL(error, STATUS_BAD_INPUT,
                    "--%s cannot amend a cell that is rotated or left-handed: give --box too", reshapes);
    if (amendment->tilt_count && amendment->tilt_count != (box.dimension == 2 ? 1 : 3))
        return FAIL(error, STATUS_BAD_INPUT, "--tilt takes %s",
                    box.dimension == 2 ? "XY in 2D" : "XY,XZ,YZ in 3D");
    if (amendment->has_origin)
        box.origin = amendment->origin;
    if (amendment->tilt_count)
        box_set_tilt(&box, amendment->tilt);
    if (amendment->has_shear && amendment->shear != 0 && isnan(time))
        return FAIL(error, STATUS_BAD_INPUT, "--shear needs the frame's time, and the file has none");
    if (amendment->has_shear) {
        box.shear = amendment->shear;
        box.time = isnan(time) ? 0 : time;
    }
    TRY(snapshot_admits_box(snapshot, &box, error));
    snapshot->box = box;
    return snapshot_settle_box(snapshot, error);
}
