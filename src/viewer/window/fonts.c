#include "viewer/window/fonts.h"

#include "util/files.h"

#include <fontconfig/fontconfig.h>
#include <stb_truetype.h>
#include <string.h>

enum { LARGEST_FONT = 64 << 20 };

// ImGui aborts on a font that stb_truetype cannot read, such as one of bitmaps.
static bool is_readable(const char *path, int face)
{
    Text bytes = {0};
    Error error;
    stbtt_fontinfo font;
    bool readable = file_read(path, LARGEST_FONT, &bytes, &error) == STATUS_OK && bytes.length > 16;
    if (readable) {
        const unsigned char *data = (const unsigned char *)bytes.data;
        const int offset = stbtt_GetFontOffsetForIndex(data, face);
        readable = offset >= 0 && stbtt_InitFont(&font, data, offset);
    }
    text_free(&bytes);
    return readable;
}

// Takes the font if it has one of the wanted characters, and returns those that are still wanted.
static FcCharSet *consider(const FcPattern *font, FcCharSet *wanted, FontFiles *found)
{
    FcCharSet *offered = NULL;
    FcChar8 *file = NULL;
    int face = 0;
    FcPatternGetInteger(font, FC_INDEX, 0, &face);
    if (FcPatternGetCharSet(font, FC_CHARSET, 0, &offered) != FcResultMatch ||
        FcPatternGetString(font, FC_FILE, 0, &file) != FcResultMatch ||
        FcCharSetIntersectCount(wanted, offered) == 0 ||
        strlen((const char *)file) >= sizeof found->files->path || !is_readable((const char *)file, face))
        return wanted;
    FORMAT(found->files[found->count].path, "%s", (const char *)file);
    found->files[found->count++].face = face;
    FcCharSet *rest = FcCharSetSubtract(wanted, offered);
    FcCharSetDestroy(wanted);
    return rest;
}

FontFiles fonts_covering(const uint16_t *ranges)
{
    FontFiles found = {0};
    FcCharSet *wanted = FcCharSetCreate();
    FcPattern *pattern = FcNameParse((const FcChar8 *)"DejaVu Sans,sans-serif");
    FcFontSet *fonts = NULL;
    if (wanted && pattern && FcConfigSubstitute(NULL, pattern, FcMatchPattern)) {
        for (const uint16_t *range = ranges; *range; range += 2)
            for (FcChar32 c = range[0]; c <= range[1]; c++)
                if (c < 0x7f || c >= 0xa0) // the others are control characters
                    FcCharSetAddChar(wanted, c);
        FcResult result;
        FcDefaultSubstitute(pattern);
        fonts = FcFontSort(NULL, pattern, FcFalse, NULL, &result);
    }
    for (int k = 0; fonts && wanted && k < fonts->nfont && found.count < MOST_FONTS; k++)
        wanted = consider(fonts->fonts[k], wanted, &found);
    if (fonts)
        FcFontSetDestroy(fonts);
    if (pattern)
        FcPatternDestroy(pattern);
    if (wanted)
        FcCharSetDestroy(wanted);
    return found;
}
