# Compares what a shader sees of each texture with its voxels, and ends with the number that differ.
#
#     godot --path PROJECT -s res://compare.gd -- res://NAME.ctex3d...
#
# NAME.expected has the voxels of every level as rgba32f. They go to the GPU as the bytes of an
# ordinary image, and the shader paints white wherever a texel is the same as its voxel.
extends SceneTree

const SHADER := """
shader_type canvas_item;
render_mode unshaded, blend_disabled;
uniform highp sampler{kind} baked : filter_nearest_mipmap;
uniform highp sampler2D expected : filter_nearest;
uniform int level;
uniform int height;
uniform vec4 tolerance;

void fragment() {
    ivec2 pixel = ivec2(FRAGCOORD.xy);
    ivec3 voxel = ivec3(pixel.x, pixel.y % height, pixel.y / height);
    vec4 wanted;
    for (int c = 0; c < 4; c++) {
        uvec4 b = uvec4(round(texelFetch(expected, ivec2(4 * pixel.x + c, pixel.y), 0) * 255.0));
        wanted[c] = uintBitsToFloat(b.x | (b.y << 8u) | (b.z << 16u) | (b.w << 24u));
    }
    vec4 error = abs(texelFetch(baked, voxel.{axes}, level) - wanted);
    COLOR = vec4(vec3(all(lessThanEqual(error, tolerance)) ? 1.0 : 0.0), 1.0);
}
"""

var viewport := SubViewport.new()
var canvas := ColorRect.new()
var flat := make_material("2D", "xy")
var deep := make_material("3D", "xyz")


static func make_material(kind: String, axes: String) -> ShaderMaterial:
    var material := ShaderMaterial.new()
    material.shader = Shader.new()
    material.shader.code = SHADER.format({"kind": kind, "axes": axes})
    return material


# A GPU may round the division of a UNORM value another way, and mixes BC's ends in its own precision.
static func tolerance_of(path: String) -> Vector4:
    var most := 0.0 if path.contains("f-") else 2e-7
    if path.contains("bc"):
        most = 2.0 / 255.0
    # A grey PNG also has its one channel in g and b.
    var others := 1.0 if path.contains("r8-") and path.ends_with(".png") else most
    return Vector4(most, others, others, most)


func _initialize() -> void:
    viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
    viewport.add_child(canvas)
    root.add_child(viewport)
    var failures := 0
    for path in OS.get_cmdline_user_args():
        var same: bool = await matches(path)
        print("same      " if same else "DIFFERENT ", path.get_file())
        failures += 0 if same else 1
    quit(mini(failures, 100))


func matches(path: String) -> bool:
    var texture := load(path) as Texture
    var voxels := FileAccess.get_file_as_bytes(path.get_basename() + ".expected")
    if texture == null or voxels.is_empty():
        return false
    var is_deep := texture is Texture3D
    var size := Vector3i(texture.get_width(), texture.get_height(), texture.get_depth() if is_deep else 1)
    canvas.material = deep if is_deep else flat
    canvas.material.set_shader_parameter("baked", texture)
    canvas.material.set_shader_parameter("tolerance", tolerance_of(path))
    var level := 0
    while not voxels.is_empty():
        var bytes := 16 * size.x * size.y * size.z
        if bytes == 0 or bytes > voxels.size() or not await level_matches(level, size, voxels.slice(0, bytes)):
            return false
        voxels = voxels.slice(bytes)
        size = (size / 2).max(Vector3i.ONE)
        level += 1
    return true


func level_matches(level: int, size: Vector3i, voxels: PackedByteArray) -> bool:
    var area := Vector2i(size.x, size.y * size.z)
    var image := Image.create_from_data(4 * area.x, area.y, false, Image.FORMAT_RGBA8, voxels)
    canvas.material.set_shader_parameter("expected", ImageTexture.create_from_image(image))
    canvas.material.set_shader_parameter("level", level)
    canvas.material.set_shader_parameter("height", size.y)
    viewport.size = area + Vector2i.ONE # a viewport is at least 2x2
    canvas.size = viewport.size
    await process_frame
    await RenderingServer.frame_post_draw
    var painted := viewport.get_texture().get_image().get_region(Rect2i(Vector2i.ZERO, area))
    painted.convert(Image.FORMAT_L8)
    return painted.get_data().count(255) == area.x * area.y
