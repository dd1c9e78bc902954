/* Bullet's float and double builds share most of their symbols, so a program that has both runs a
 * mixture of the two, whichever comes first. */
#ifndef WG_BULLET_BUILDS_H
#define WG_BULLET_BUILDS_H

#ifdef __ELF__ /* elsewhere a shared library keeps to its own Bullet */
/* btCollisionShape::getContactBreakingThreshold(float), which any program with a shape has. */
extern "C" __attribute__((weak)) void _ZNK16btCollisionShape27getContactBreakingThresholdEf();
#endif

/* For wg_backend.mismatch. */
inline const char *wg_bullet_mismatch() noexcept {
#ifdef __ELF__
    if (_ZNK16btCollisionShape27getContactBreakingThresholdEf)
        return "waygate-bullet needs Bullet in double precision, and this program links its float "
               "build; attach to that with waygate/attach/bullet.hpp, and unlink waygate-bullet";
#endif
    return nullptr;
}

#endif
