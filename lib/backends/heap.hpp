/* A world's allocator, for the backends in C++. A failure throws std::bad_alloc. */
#ifndef WG_BACKENDS_HEAP_HPP
#define WG_BACKENDS_HEAP_HPP

#include <memory>
#include <memory_resource>
#include <new>
#include <waygate/memory.h>

namespace waygate {

struct Releaser {
    const wg_allocator *allocator;

    template <typename Type> void operator()(Type *object) const noexcept {
        object->~Type();
        wg_release_to(allocator, object);
    }
};

template <typename Type> using Owned = std::unique_ptr<Type, Releaser>;

/* For std::pmr's containers, and for single objects. */
class Heap : public std::pmr::memory_resource {
  public:
    explicit Heap(const wg_allocator *source) : allocator(source) {
    }

    template <typename Type> Owned<Type> own(Type *object) const noexcept {
        return {object, {allocator}};
    }

    /* The constructor must not throw. */
    template <typename Type, typename... Arguments> Owned<Type> make(Arguments... arguments) {
        static_assert(alignof(Type) <= alignof(std::max_align_t));
        return own(::new (do_allocate(sizeof(Type), alignof(Type))) Type(arguments...));
    }

  private:
    void *do_allocate(size_t size, size_t /*alignment*/) override {
        if (void *block = wg_reallocate_from(allocator, nullptr, size))
            return block;
        throw std::bad_alloc();
    }

    void do_deallocate(void *block, size_t /*size*/, size_t /*alignment*/) override {
        wg_release_to(allocator, block);
    }

    [[nodiscard]] bool do_is_equal(const memory_resource &other) const noexcept override {
        return this == &other;
    }

    const wg_allocator *allocator;
};

} // namespace waygate

#endif
