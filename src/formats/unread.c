#include "formats/unread.h"

#include "base/memory.h"
#include "base/text.h"

#define EXPORT "export it as glTF"
#define UNPACK "unpack it first"

/* The first that fits is taken, so the containers come after what may be packed in them. */
static const toon_unread_kind kinds[] = {
    {"a Git LFS pointer", "fetch the real file with git lfs pull", "version https://git-lfs", NULL},
    {"a Blender file", EXPORT, "BLENDER", ".blend"},
    {"a 3ds Max file", EXPORT, NULL, ".max"},
    {"a 3DS file", EXPORT, NULL, ".3ds"},
    {"a Maya file", EXPORT, "//Maya", ".ma"},
    {"a Maya file", EXPORT, NULL, ".mb"},
    {"a Cinema 4D file", EXPORT, NULL, ".c4d"},
    {"a SketchUp file", EXPORT, NULL, ".skp"},
    {"a LightWave file", EXPORT, NULL, ".lwo"},
    {"a Rhino file", EXPORT, "3D Geometry File Format", ".3dm"},
    {"a USD file", EXPORT, "PXR-USDC", ".usd"},
    {"a USD file", EXPORT, "#usda", NULL},
    {"a USDZ file", EXPORT, NULL, ".usdz"},
    {"an Alembic file", EXPORT, "Ogawa", ".abc"},
    {"a 3MF file", EXPORT, NULL, ".3mf"},
    {"an AMF file", EXPORT, NULL, ".amf"},
    {"a STEP file", EXPORT, "ISO-10303", NULL},
    {"a DXF file", EXPORT, NULL, ".dxf"},
    {"an OFF file", EXPORT, NULL, ".off"},
    {"a VRML file", EXPORT, "#VRML", ".wrl"},
    {"an X3D file", EXPORT, NULL, ".x3d"},
    {"a DirectX .x file", EXPORT, "xof ", NULL},
    {"a Quake MD2 file", EXPORT, "IDP2", NULL},
    {"a Quake MD3 file", EXPORT, "IDP3", NULL},
    {"a MagicaVoxel VOX file", "export it as OBJ", "VOX ", NULL},
    {"a bare Draco mesh", "unpack it to PLY or OBJ with draco_decoder", "DRACO", NULL},
    {"a PMX file", "convert it to glTF or VRM", "PMX ", NULL},
    {"a PMD file", "convert it to glTF or VRM", "Pmd", NULL},
    {"a VMD motion", "convert it to VRMA or BVH", "Vocaloid Motion Data", NULL},
    {"a VRoid Studio project", "export it as VRM", NULL, ".vroid"},
    {"a Unity package", "unpack it, and name the model in it", NULL, ".unitypackage"},
    {"a ZIP archive", UNPACK, "PK\x03\x04", NULL},
    {"a RAR archive", UNPACK, "Rar!", NULL},
    {"a 7z archive", UNPACK, "7z\xBC\xAF", NULL},
    {"compressed", UNPACK, "\x1F\x8B", NULL},
    {"an image", "name a model", "\x89PNG", ".webp"},
    {"an image", "name a model", "\xFF\xD8\xFF", NULL},
    {"XML or a web page", "name a model", "<", NULL},
};

const toon_unread_kind *toon_unread_kind_of(const toon_file *file)
{
    const toon_text content = toon_text_without_mark(toon_text_in(file->data, file->size));
    const toon_text path = toon_text_of(file->path ? file->path : "");
    for (const toon_unread_kind *kind = kinds; kind < kinds + TOON_COUNT_OF(kinds); kind++) {
        if ((kind->signature && toon_text_starts(content, kind->signature)) ||
            (kind->extension && toon_text_ends_in(path, kind->extension))) {
            return kind;
        }
    }
    return NULL;
}
