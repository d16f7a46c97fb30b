/* Files that the build embeds: what drivers hand to a harness, and what `init` writes. */
#ifndef ASSETS_ASSETS_H
#define ASSETS_ASSETS_H

/* `name` is the file's, without its directory. The text lives for ever. */
const char *asset_text(const char *name);
#endif
