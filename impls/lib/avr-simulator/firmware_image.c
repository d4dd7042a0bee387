#include "firmware_image.h"

#include <elf.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "wire.h"

/* The linker's addresses for RAM. */
#define DATA_SPACE 0x800000
#define DATA_SPACE_END 0x810000

/* firmware/index.json lists each program with its scheme and the parameters compiled into it. */
static bool find_program(const device_scheme *opened, char path[PATH_MAX]) {
    ssize_t length = readlink("/proc/self/exe", path, PATH_MAX - 64);
    if (length <= 0) {
        return fail("the driver cannot find itself");
    }
    path[length] = 0;
    char *name = stpcpy(strrchr(path, '/'), "/firmware/");
    strcpy(name, "index.json");
    json_t *index = json_load_file(path, 0, NULL), *entry, *value;
    bool found = false;
    for (size_t i = 0; !found && (entry = json_array_get(json_object_get(index, "programs"), i));
         i++) {
        const char *key;
        found = strcmp(parameter_text(entry, "scheme"), opened->base.class->name) == 0;
        json_object_foreach(json_object_get(entry, "parameters"), key, value) {
            found &= json_equal(value, json_object_get(opened->parameters, key));
        }
        snprintf(name, 32, "%zu.elf", i);
    }
    json_decref(index);
    return found || fail("no firmware was built for these parameters");
}

static bool copy_segments(bytes elf, uint8_t *flash, firmware_image *image) {
    const Elf32_Ehdr *header = (const Elf32_Ehdr *)elf.data;
    if (elf.size < sizeof *header ||
        header->e_phoff + header->e_phnum * sizeof(Elf32_Phdr) > elf.size) {
        return false;
    }
    const Elf32_Phdr *segment = (const Elf32_Phdr *)(elf.data + header->e_phoff);
    for (size_t i = 0; i < header->e_phnum; i++, segment++) {
        size_t end = (size_t)segment->p_paddr + segment->p_filesz;
        if (segment->p_filesz && segment->p_paddr < DATA_SPACE) {
            if (end > FLASH_SIZE || (size_t)segment->p_offset + segment->p_filesz > elf.size) {
                return false;
            }
            memcpy(flash + segment->p_paddr, elf.data + segment->p_offset, segment->p_filesz);
            image->flash_size = end > image->flash_size ? end : image->flash_size;
        }
        if (segment->p_vaddr >= DATA_SPACE && segment->p_vaddr < DATA_SPACE_END) {
            end = segment->p_vaddr - DATA_SPACE + segment->p_memsz;
            image->variables_end = end > image->variables_end ? end : image->variables_end;
        }
    }
    return true;
}

bool firmware_load(const device_scheme *opened, uint8_t *flash, firmware_image *image) {
    char path[PATH_MAX];
    buffer elf = {0};
    *image = (firmware_image){.variables_end = RAM_START};
    bool loaded = find_program(opened, path) && wire_read_file(path, &elf) &&
                  (copy_segments(buffer_bytes(&elf), flash, image) ||
                   fail("the firmware is damaged, or does not fit the flash"));
    buffer_free(&elf);
    return loaded;
}
