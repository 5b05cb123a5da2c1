// The engines' own files and settings, against bytes that are spelled out here.
#include "base/memory.h"
#include "container/target.h"
#include "support/volume_files.h"

#include <stdlib.h>
#include <string.h>

static void assert_file_has(const char *path, const char *words)
{
    vb_text text = contents_of(path);
    assert_contains(text.data, words);
    vb_text_free(&text);
}

static void assert_file_is(const char *path, const void *bytes, size_t size)
{
    write_bytes("expected", bytes, size);
    assert_same_file(path, "expected");
}

// `engine` may be NULL.
static void save_for(const char *engine, const char *path, vb_size size, const char *format)
{
    voxels *volume = voxels_random(size, format, false);
    vb_output output = {.path = path, .volume = volume->source.volume};
    vb_error error = {0};
    vb_text changes = {0};
    assert_ok(!engine || vb_target_fit(vb_target_named(engine, &error), &output, &changes, &error),
              &error);
    assert_null(changes.data);
    save(volume, output);
    voxels_free(volume);
}

static void godots_textures_have_its_layout(void **state)
{
    (void)state;
    voxels *volume = voxels_create((vb_size){{2, 1, 2}}, "rgba8", true);
    memcpy(volume->levels[0], (uint32_t[]){101, 102, 103, 104}, 16);
    memcpy(volume->levels[1], (uint32_t[]){105}, 4);
    save(volume, (vb_output){.path = "a.ctex3d"});
    static const uint32_t deep[] = {0x4C545347, 1,       2,   3, 0,       0,   1, 0,       0,
                                    0,          0x10002, 0,   5, 101,     102, 0, 0x10002, 0,
                                    5,          103,     104, 0, 0x10001, 0,   5, 105};
    assert_file_is("a.ctex3d", deep, sizeof deep);
    write_bytes("short.ctex3d", deep, sizeof deep - 1);
    assert_unreadable("short.ctex3d", NULL, "cut short");

    volume->source.volume.size.axis[2] = 1;
    save(volume, (vb_output){.path = "a.ctex"});
    static const uint32_t flat[] = {0x32545347, 1, 2,       1, 1 << 23, UINT32_MAX, 0,   0,
                                    0,          0, 0x10002, 1, 5,       101,        102, 105};
    assert_file_is("a.ctex", flat, sizeof flat);
    voxels_free(volume);
}

static void godots_textures_come_back_in_every_format(void **state)
{
    (void)state;
    for (size_t i = 0; i < 4 * vb_format_count; i++) {
        const char *path = i % 2 ? "a.ctex3d" : "a.ctex";
        voxels *volume =
            voxels_random((vb_size){{13, 7, i % 2 ? 9 : 1}}, vb_formats[i / 4].name, i % 4 < 2);
        save(volume, (vb_output){.path = path});
        assert_file_holds(path, NULL, volume);
        voxels_free(volume);
    }
    voxels *frames = voxels_random((vb_size){{3, 2, 5}}, "r16f", false);
    frames->source.volume.flipbook = true;
    save(frames, (vb_output){.path = "frames.ctex", .columns = 3});
    assert_file_holds("frames.ctex", &(vb_layout){.size = {{3, 2, 5}}}, frames);
    voxels_free(frames);
}

static void an_asset_has_its_levels_as_hex_and_its_name_as_text(void **state)
{
    (void)state;
    voxels *volume = voxels_create((vb_size){{2, 1, 2}}, "r16f", true);
    memcpy(volume->levels[0], "\x01\x23\x45\x67\x89\xAB\xCD\xEF", 8);
    memcpy(volume->levels[1], "\xF0\x0A", 2);
    save(volume, (vb_output){.path = "a: \"b\"\n.asset"});
    run("mv a:*.asset a.asset");
    assert_file_has("a.asset", "--- !u!117 &11700000\nTexture3D:\n");
    assert_file_has("a.asset", "  m_Name: \"a: \\x22b\\x22\\x0A\"\n");
    assert_file_has("a.asset", "  m_Format: 45\n  m_Width: 2\n  m_Height: 1\n  m_Depth: 2\n  "
                               "m_MipCount: 2\n  m_DataSize: 10\n");
    assert_file_has("a.asset",
                    "  image data: 10\n  _typelessdata: 0123456789abcdeff00a\n  m_StreamData:\n");
    run("sed 's/$/\\r/; s/abcdef/ABCDEF/' a.asset >windows.asset");
    assert_file_holds("windows.asset", NULL, volume);
    // Before 2019, a Texture3D had the numbers of a Texture2D.
    run("sed '/m_ColorSpace/d; s/m_Format: 45/m_Format: 15/' a.asset >old.asset");
    assert_file_holds("old.asset", NULL, volume);
    run("sed s/f00a// a.asset >short.asset && sed s/Texture3D/Mesh/ a.asset >mesh.asset");
    assert_unreadable("short.asset", NULL, "cut short");
    assert_unreadable("mesh.asset", NULL, "no Texture3D");
    voxels_free(volume);
}

static void unity_keeps_the_guid_and_the_users_settings(void **state)
{
    (void)state;
    run("mkdir -p x/Assets/a x/Assets/b y/Assets/a");
    static const char *const paths[] = {"x/Assets/a/n.png", "x/Assets/b/n.png", "y/Assets/a/n.png",
                                        "n.png"};
    for (size_t i = 0; i < VB_COUNT(paths); i++)
        save_for("unity", paths[i], (vb_size){{8, 8, 6}}, "r8");
    run("cmp [xy]/Assets/a/n.png.meta && ! cmp -s x/Assets/[ab]/n.png.meta");
    assert_file_has("n.png.meta", "  textureShape: 8\n  flipbookRows: 2\n  flipbookColumns: 3\n");
    assert_file_has("n.png.meta", "    textureFormat: 63\n    textureCompression: 0\n");

    run("sed -i 's/guid: .*/guid: 123/; s/wrapU: 0/wrapU: 1/; s/userData: /&mine/; s/$/\\r/' "
        "n.png.meta");
    run("sed 's/Rows: 2/Rows: 1/; s/Columns: 3/Columns: 2/; s/Size: 2048/Size: 4096/' n.png.meta "
        ">followed");
    run("sed 's/textureFormat: 63/textureFormat: 74/' followed >fitted");
    save_for(NULL, "n.png", (vb_size){{1025, 2048, 2}}, "r8");
    assert_same_file("n.png.meta", "followed");
    save_for("unity", "n.png", (vb_size){{8, 8, 2}}, "rgba16");
    assert_same_file("n.png.meta", "fitted");

    save_for("unity", "n.asset", (vb_size){{2, 2, 2}}, "r32f");
    run("sed -i 's/guid: .*/guid: 123/' n.asset.meta && sed -i 's/m_WrapV: 0/m_WrapV: 1/' n.asset");
    save_for("unity", "n.asset", (vb_size){{2, 2, 1}}, "r32f");
    assert_file_has(
        "n.asset.meta",
        "guid: 123\nNativeFormatImporter:\n  externalObjects: {}\n  mainObjectFileID: 2800000\n");
    assert_file_has("n.asset", "m_WrapU: 0\n    m_WrapV: 1\n");
}

static void bevy_gets_a_sampler_unless_it_has_one(void **state)
{
    (void)state;
    save_for(NULL, "b.ktx2", (vb_size){{2, 2, 2}}, "r8");
    assert_false(vb_path_exists("b.ktx2.meta"));
    save_for("bevy", "b.ktx2", (vb_size){{2, 2, 2}}, "r8");
    assert_file_has("b.ktx2.meta", "is_srgb: false,");
    assert_file_has("b.ktx2.meta", "address_mode_w: Repeat,");
    run("sed -i 's/_u: Repeat/_u: ClampToEdge/' b.ktx2.meta && cp b.ktx2.meta kept && sed -i "
        "s/false/true/ b.ktx2.meta");
    save_for("bevy", "b.ktx2", (vb_size){{2, 2, 2}}, "r8");
    assert_same_file("b.ktx2.meta", "kept");
}

static void vector_fields_hold_the_vectors_less_their_bias(void **state)
{
    (void)state;
    voxels *volume = voxels_create((vb_size){{2, 1, 1}}, "rgba32f", false);
    memcpy(volume->levels[0], (float[]){9, 0.5F, 1, -2, 9, 0.6F, 3, 4}, 32);
    volume->source.volume.vectors = (vb_vectors){1, 3, 0.5F};
    assert_true(
        vb_volume_set_voxel_size(&volume->source.volume, (double[]){1, 10, 100}, &(vb_error){0}));
    vb_output output = {.path = "a.vf", .volume = volume->source.volume};
    vb_text notes = {0};
    vb_output_note_losses(&output, &notes);
    assert_contains(notes.data, "from gba, and has no room");
    save(volume, output);
    save(volume, (vb_output){.path = "a.fga"});

    char vf[34] = "VF_V\2\0\1\0\1";
    memcpy(vf + 10, (float[]){0, 0.5F, -2.5F, 0.6F - 0.5F, 2.5F, 3.5F}, 24);
    assert_file_is("a.vf", vf, sizeof vf);
    static const char fga[] = "2,1,1,\n-1,-5,-50,\n1,5,50,\n0,0.5,-2.5,\n0.100000024,2.5,3.5,";
    assert_file_is("a.fga", fga, strlen(fga));

    memcpy(volume->levels[0], (float[]){0, 0.5F, -2.5F, 1, 0.6F - 0.5F, 2.5F, 3.5F, 1}, 32);
    run("(printf '\\357\\273\\277'; sed 's/,/, /g; s/$/\\r/' a.fga) >typed.fga && head -n 4 a.fga "
        ">short.fga");
    static const char *const paths[] = {"a.vf", "a.fga", "typed.fga"};
    for (size_t i = 0; i < VB_COUNT(paths); i++) {
        vb_source *source = open_source(paths[i], NULL);
        assert_int_equal(source->volume.vectors.count, 3);
        assert_true(source->volume.space.directions[2][2] == (i ? 100 : 0));
        vb_source_destroy(source);
        assert_file_holds(paths[i], NULL, volume);
    }
    assert_unreadable("short.fga", NULL, "cut short");
    vb_text_free(&notes);
    voxels_free(volume);
}

static void every_float_survives_as_text(void **state)
{
    (void)state;
    voxels *volume = voxels_random((vb_size){{41, 41, 41}}, "rgba32f", false);
    save_cut(volume, (vb_output){.path = "a.fga"}, UINT32_MAX);
    for (size_t i = 0; i < vb_size_voxels(volume->source.volume.size); i++)
        memcpy(volume->levels[0] + 16 * i + 12, &(float){1}, sizeof(float));
    assert_file_holds("a.fga", NULL, volume);
    voxels_free(volume);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(godots_textures_have_its_layout),
        cmocka_unit_test(godots_textures_come_back_in_every_format),
        cmocka_unit_test(an_asset_has_its_levels_as_hex_and_its_name_as_text),
        cmocka_unit_test(unity_keeps_the_guid_and_the_users_settings),
        cmocka_unit_test(bevy_gets_a_sampler_unless_it_has_one),
        cmocka_unit_test(vector_fields_hold_the_vectors_less_their_bias),
        cmocka_unit_test(every_float_survives_as_text),
    };
    return cmocka_run_group_tests(tests, enter_folder, leave_folder);
}
