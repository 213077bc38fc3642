/* The share of the CPU that Linux's control groups allow this process, as in a container. */
#ifndef TOON_BASE_THREAD_QUOTA_H
#define TOON_BASE_THREAD_QUOTA_H

/* Returns `cores`, or fewer if a quota, rounded up, is less. /proc and /sys lie in `root`. */
int toon_cores_within_quota(int cores, const char *root);

#endif
