#include "viewer/draw/shader.h"

#include "util/files.h"

#include <stb/stb_image_write.h>
#include <stdlib.h>

void screenshot_read(Viewport viewport, unsigned char *pixels)
{
    const size_t width = 3 * (size_t)viewport.size.width, height = (size_t)viewport.size.height;
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(viewport.left, viewport.bottom, viewport.size.width, viewport.size.height, GL_RGB,
                 GL_UNSIGNED_BYTE, pixels);
    for (size_t row = 0; row < height / 2; row++) {
        unsigned char *top = pixels + row * width, *bottom = pixels + (height - 1 - row) * width;
        for (size_t k = 0; k < width; k++) {
            const unsigned char byte = top[k];
            top[k] = bottom[k];
            bottom[k] = byte;
        }
    }
}

static void write_bytes(void *stream, void *bytes, int count)
{
    fwrite(bytes, 1, (size_t)count, stream); // output_close finds an error
}

Status screenshot_save(Viewport viewport, const char *path, Error *error)
{
    const PictureSize size = viewport.size;
    if (size.width <= 0 || size.height <= 0)
        return FAIL(error, STATUS_CANNOT_RUN, "there is no picture to save as %s", path);
    unsigned char *pixels = calloc((size_t)size.width * (size_t)size.height, 3);
    if (!pixels)
        return OUT_OF_MEMORY(error);
    screenshot_read(viewport, pixels);
    OutputFile file;
    Status status = output_open(&file, path, error);
    if (status == STATUS_OK) {
        const bool encoded = stbi_write_png_to_func(write_bytes, file.stream, size.width, size.height, 3,
                                                    pixels, 3 * size.width);
        status = output_close(&file, encoded ? STATUS_OK : OUT_OF_MEMORY(error), error);
    }
    free(pixels);
    return status;
}
