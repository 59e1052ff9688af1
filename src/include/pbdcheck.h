// The public interface of the pbdcheck library. Every other header is internal, and may change.
#ifndef PBDCHECK_H
#define PBDCHECK_H

#ifdef __cplusplus
extern "C" {
#endif

// "MAJOR.MINOR.PATCH"
const char *pbdcheck_version(void);

#ifdef __cplusplus
}
#endif

#endif
