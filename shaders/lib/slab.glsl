// Where the output's voxels go. On a GPU the slab is a 3D image, whose place is its first voxel.
// With VB_WORD_VOXELS it is a buffer of rows, written in words of that many neighbours along x. Its
// place is then the index of voxel (0, 0, 0), and the voxels in a row and in a slice.

#define VB_WORD_BYTES (VB_WORD_VOXELS * VB_VOXEL_BYTES)

#if VB_WORD_BYTES >= 4
#if VB_WORD_BYTES == 4
#define VB_WORD uint
#elif VB_WORD_BYTES == 8
#define VB_WORD uvec2
#else
#define VB_WORD uvec4
#endif
layout(std430, binding = VB_BUFFER_SLAB) writeonly restrict buffer vb_Slab
{
    VB_WORD vb_slab[];
};
#elif VB_WORD_BYTES > 0
layout(binding = 0, VB_PACKED_LAYOUT) writeonly restrict uniform uimageBuffer vb_slab;
#elif VB_FLOAT
layout(binding = 0, VB_FLOATS_LAYOUT) writeonly restrict uniform image3D vb_slab;
#else
layout(binding = 0, VB_PACKED_LAYOUT) writeonly restrict uniform uimage3D vb_slab;
#endif

// Stores the packed voxels of a word that starts at `voxel`. An image takes those that are not
// wanted as well: they are either right or outside it.
void vb_store(ivec3 place, ivec3 voxel, bool wanted, uvec4 word)
{
#if VB_WORD_BYTES > 0
    int index = place.x + voxel.x + voxel.y * place.y + voxel.z * place.z;
#endif
#if VB_WORD_BYTES >= 4
    if (wanted)
        vb_slab[uint(index) / VB_WORD_VOXELS] = VB_WORD(word);
#elif VB_WORD_BYTES > 0
    imageStore(vb_slab, wanted ? index : -1, word);
#elif VB_FLOAT
    imageStore(vb_slab, voxel - place, uintBitsToFloat(word));
#else
    imageStore(vb_slab, voxel - place, word);
#endif
}

#if VB_WORD_VOXELS > 1
// Moves a word's voxels down by one, and puts a packed voxel in its last place.
uvec4 vb_shift_in(uvec4 word, uvec4 voxel)
{
#if VB_VOXEL_BYTES == 8
    return uvec4(word.zw, voxel.xy);
#else
    uvec4 next = uvec4(word.yzw, 0u);
    next[VB_WORD_BYTES / 4 - 1] = voxel.x;
#if VB_VOXEL_BYTES == 4
    return next;
#else
    return word >> 8 * VB_VOXEL_BYTES | next << 32 - 8 * VB_VOXEL_BYTES;
#endif
#endif
}
#endif
