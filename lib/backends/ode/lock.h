/* A mutex that needs no setting up. */
#ifndef WG_ODE_LOCK_H
#define WG_ODE_LOCK_H

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
typedef SRWLOCK mutex;
#define UNLOCKED SRWLOCK_INIT
#define lock AcquireSRWLockExclusive
#define unlock ReleaseSRWLockExclusive
#else
#include <pthread.h>
typedef pthread_mutex_t mutex;
#define UNLOCKED PTHREAD_MUTEX_INITIALIZER
#define lock pthread_mutex_lock
#define unlock pthread_mutex_unlock
#endif

#endif
