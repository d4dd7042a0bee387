#ifndef TOY_MODE
#define TOY_MODE 2
#endif

#if TOY_MODE == 2
#define TOY_BITS 32
#define TOY_NAMESPACE(name) toy2_##name
#elif TOY_MODE == 3
#define TOY_BITS 64
#define TOY_NAMESPACE(name) toy3_##name
#endif
