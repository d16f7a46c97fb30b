#include "build/content.h"
#include "base/files.h"

#include <fcntl.h>
#include <gelf.h>
#include <string.h>
#include <unistd.h>

#define SYSTEM_FILES "^/(usr/(?!src/|local/src/)|lib\\w*/|s?bin/|etc/)"
#define DEBUG_SECTIONS "^\\.(z?debug|gdb_index|stab|gnu_debug|symtab|strtab|shstrtab|comment|gnu\\.build\\.attributes)"

/* The mapping is a private copy, which may be changed. */
static GMappedFile *map_file(const char *path)
{
    int descriptor = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (descriptor < 0)
        return NULL;
    GMappedFile *file = g_mapped_file_new_from_fd(descriptor, TRUE, NULL);
    close(descriptor);
    return file;
}

static const char *spelling(const places *own, size_t index)
{
    return (index % 2 ? own->given : own->real)[index / 2];
}

void content_add_portably(GChecksum *sum, const char *bytes, size_t length, const places *own)
{
    const char *end = bytes + length, *next[2 * PLACE_COUNT] = {0};
    while (bytes < end) {
        size_t first = 0;
        for (size_t i = 0; i < G_N_ELEMENTS(next); i++) {
            if (!next[i] || next[i] < bytes)
                next[i] = memmem(bytes, (size_t)(end - bytes), spelling(own, i), strlen(spelling(own, i)));
            next[i] = next[i] ? next[i] : end;
            if (next[i] < next[first] ||
                (next[i] == next[first] && strlen(spelling(own, i)) >= strlen(spelling(own, first))))
                first = i;
        }
        g_checksum_update(sum, (const guchar *)bytes, next[first] - bytes);
        if (next[first] == end)
            return;
        g_checksum_update(sum, (const guchar[]){0xff, (guchar)(first / 2)}, 2);
        bytes = next[first] + strlen(spelling(own, first));
    }
}

static bool fits(GElf_Off offset, GElf_Xword size, size_t length)
{
    return offset <= length && size <= length - offset;
}

/* Sections that are not loaded may still be read, as a bundler's payload is. Returns where the last one ends. */
static size_t add_sections(GChecksum *sum, Elf *elf, char *bytes, size_t length, const places *own)
{
    size_t names = 0, end = 0;
    elf_getshdrstrndx(elf, &names);
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section)) && gelf_getshdr(section, &header);) {
        const char *name = elf_strptr(elf, names, header.sh_name);
        if (!name || header.sh_type == SHT_NOBITS || !fits(header.sh_offset, header.sh_size, length))
            continue;
        end = MAX(end, header.sh_offset + header.sh_size);
        if (header.sh_type == SHT_NOTE && strstr(name, "build"))
            memset(bytes + header.sh_offset, 0, header.sh_size);
        else if (!(header.sh_flags & SHF_ALLOC) && !g_regex_match_simple(DEBUG_SECTIONS, name, G_REGEX_RAW, 0))
            content_add_portably(sum, bytes + header.sh_offset, header.sh_size, own);
    }
    return end;
}

static void add_program(GChecksum *sum, Elf *elf, const GElf_Ehdr *file, char *bytes, size_t length, const places *own)
{
    size_t end = add_sections(sum, elf, bytes, length, own), count = 0;
    GElf_Off sections_end = file->e_shoff + (GElf_Off)file->e_shnum * file->e_shentsize;
    end = MAX(end, MIN(sections_end, length));
    g_checksum_update(sum, (const guchar *)&file->e_entry, sizeof file->e_entry);
    elf_getphdrnum(elf, &count);
    GElf_Phdr segment;
    for (int i = 0; (size_t)i < count && gelf_getphdr(elf, i, &segment); i++) {
        if (segment.p_type != PT_LOAD || !fits(segment.p_offset, segment.p_filesz, length))
            continue;
        end = MAX(end, segment.p_offset + segment.p_filesz);
        /* The file's header is loaded too, and says where the debug information ends. */
        size_t skipped = segment.p_offset == 0 ? MIN(file->e_ehsize, segment.p_filesz) : 0;
        content_add_portably(sum, bytes + segment.p_offset + skipped, segment.p_filesz - skipped, own);
    }
    content_add_portably(sum, bytes + end, length - end, own);
}

/* NULL unless the file is a program or a shared library. */
static Elf *open_program(GMappedFile *file, GElf_Ehdr *header)
{
    elf_version(EV_CURRENT);
    Elf *elf = g_mapped_file_get_length(file)
                   ? elf_memory(g_mapped_file_get_contents(file), g_mapped_file_get_length(file))
                   : NULL;
    if (elf && gelf_getehdr(elf, header) && (header->e_type == ET_EXEC || header->e_type == ET_DYN))
        return elf;
    elf_end(elf);
    return NULL;
}

char *content_digest(const char *path, const places *own)
{
    g_autoptr(GMappedFile) file = map_file(path);
    if (!file)
        return NULL;
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    GElf_Ehdr header;
    Elf *elf = open_program(file, &header);
    if (elf)
        add_program(sum, elf, &header, g_mapped_file_get_contents(file), g_mapped_file_get_length(file), own);
    else
        content_add_portably(sum, g_mapped_file_get_contents(file), g_mapped_file_get_length(file), own);
    elf_end(elf);
    return g_strdup(g_checksum_get_string(sum));
}

bool content_is_same(const char *left, const places *left_own, const char *right, const places *right_own)
{
    if (files_are_equal(left, right))
        return true;
    g_autofree char *before = content_digest(left, left_own), *after = before ? content_digest(right, right_own) : NULL;
    return after && g_str_equal(before, after);
}

bool content_is_program(const char *path)
{
    g_autoptr(GMappedFile) file = map_file(path);
    Elf *elf = file ? open_program(file, &(GElf_Ehdr){.e_type = ET_NONE}) : NULL;
    elf_end(elf);
    return elf != NULL;
}

void text_find_names(const char *text, size_t length, const GRegex *names, GHashTable *found)
{
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match_full(names, length ? text : "", (gssize)MIN(length, G_MAXINT), 0, 0, &match, NULL);
         g_match_info_matches(match); g_match_info_next(match, NULL))
        g_hash_table_add(found, g_match_info_fetch(match, 0));
}

void content_find_names(const char *path, const GRegex *names, GHashTable *found)
{
    g_autoptr(GMappedFile) file = g_regex_match_simple(SYSTEM_FILES, path, G_REGEX_RAW, 0) ? NULL : map_file(path);
    if (file)
        text_find_names(g_mapped_file_get_contents(file), g_mapped_file_get_length(file), names, found);
}

bool is_runtime_cache(const char *path)
{
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    return g_str_has_prefix(path, "/tmp/hsperfdata_") || strstr(path, "/__pycache__") ||
           g_str_equal(name, "__pycache__") ||
           (strstr(name, ".pyc") && (strstr(name, ".cpython-") || strstr(name, ".pypy")));
}
