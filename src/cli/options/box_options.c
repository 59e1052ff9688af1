#include "cli/cli.h"
#include "util/number.h"

#include <string.h>

// How many numbers the text has between its commas, or 0 if that is more than three or one is no number.
static int read_numbers(const char *text, Vec *numbers)
{
    int count = 0;
    for (const char *rest = text; rest; rest = strchr(rest, ',') ? strchr(rest, ',') + 1 : NULL) {
        char word[64];
        FORMAT(word, "%.*s", (int)strcspn(rest, ","), rest);
        if (count == 3 || !number_parse(word, &numbers->e[count++]))
            return 0;
    }
    return count;
}

static Status read_box_size(const char *text, Box *box, Error *error)
{
    Vec sides = vec(0, 0, 0);
    const int count = read_numbers(text, &sides);
    if (count < 2 || !(sides.e[0] > 0 && sides.e[1] > 0 && sides.e[count - 1] > 0))
        return FAIL(error, STATUS_BAD_INPUT, "--box takes two or three positive sides, such as 8,8, not '%s'",
                    text);
    *box = box_upright(count, vec(0, 0, 0), sides, "all");
    return STATUS_OK;
}

Status read_box_options(const Arguments *arguments, BoxAmendment *amendment, Error *error)
{
    amendment->periodic = arguments->periodic;
    amendment->open = arguments->open;
    amendment->has_shear = arguments->shear != NULL;
    if (arguments->box)
        TRY(read_box_size(arguments->box, &amendment->sized, error));
    if (arguments->tilt && (amendment->tilt_count = read_numbers(arguments->tilt, &amendment->tilt)) % 2 == 0)
        return FAIL(error, STATUS_BAD_INPUT, "--tilt takes XY in 2D and XY,XZ,YZ in 3D, not '%s'",
                    arguments->tilt);
    if (arguments->shear && !number_parse(arguments->shear, &amendment->shear))
        return FAIL(error, STATUS_BAD_INPUT, "--shear takes a number, not '%s'", arguments->shear);
    return STATUS_OK;
}
