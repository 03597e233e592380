/* The release's number, and the mark of what a shared build exports. Valid C and C++. */
#pragma once

#define GNOMON_VERSION_MAJOR 0
#define GNOMON_VERSION_MINOR 2
#define GNOMON_VERSION_PATCH 0
#define GNOMON_VERSION_STRING "0.2.0"
/* For comparisons: 1.2.3 is 10203. */
#define GNOMON_VERSION \
    (GNOMON_VERSION_MAJOR * 10000 + GNOMON_VERSION_MINOR * 100 + GNOMON_VERSION_PATCH)

/* The package defines GNOMON_SHARED for a shared build and its users; the library's own sources
 * also have GNOMON_BUILDING. A host that compiles the sources itself may define GNOMON_API. */
#ifndef GNOMON_API
#if !defined(GNOMON_SHARED)
#define GNOMON_API
#elif !defined(_WIN32)
#define GNOMON_API __attribute__((visibility("default")))
#elif defined(GNOMON_BUILDING)
#define GNOMON_API __declspec(dllexport)
#else
#define GNOMON_API __declspec(dllimport)
#endif
#endif
