// The files of the cache and of shards: a header with a checksum, then JSON texts and raw arrays of numbers.
// The same function writes and reads each type, depending on `reading`.
#pragma once

#include "core/frame.h"
#include "report/report.h"
#include "util/digest.h"
#include "util/text.h"

// All zero, it is ready for writing; archive_load makes it ready for reading.
typedef struct {
    Text bytes;
    size_t read;
    bool reading, failed; // failure is sticky
} Archive;

// To read, pass a value that is all zero, and free it whether or not that fails.
void archive_bytes(Archive *archive, void *bytes, size_t size);
void archive_count(Archive *archive, size_t *count);
void archive_json(Archive *archive, json_t **value);
void archive_result(Archive *archive, Result *result);
void archive_scene(Archive *archive, ExperimentRecord *record); // its tables alone
void archive_report(Archive *archive, Report *report);          // without its provenance
void archive_trajectory(Archive *archive, Trajectory *trajectory);

// Whether reading has reached the end without a failure.
bool archive_at_end(const Archive *archive);

// The file loads only under the same key.
Status archive_save(const Archive *archive, const char *path, Digest key, Error *error);

// Free the archive even if this fails.
Status archive_load(Archive *archive, const char *path, Digest key, Error *error);
// The rest of archive_load, for an archive that has the bytes of such a file.
Status archive_read_header(Archive *archive, const char *path, Digest key, Error *error);
void archive_free(Archive *archive);
