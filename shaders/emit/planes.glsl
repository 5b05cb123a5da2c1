// Sends a stage's results to planes, for a later pass, and measures those that will be levelled.
// Each of VB_STORED, VB_RANGED and VB_COUNTED has a bit for each result.

layout(binding = 0, r32f) writeonly restrict uniform image2DArray vb_results[4];

#if VB_RANGED
uvec4 vb_least, vb_most;
#endif

#if VB_COUNTED
const int VB_HISTOGRAMS =
    (VB_COUNTED & 1) + (VB_COUNTED >> 1 & 1) + (VB_COUNTED >> 2 & 1) + (VB_COUNTED >> 3);

// A block for each counted result, since one fills the smallest that a device may have. It holds
// the bins, then the tables of the crowded bins.
layout(std430, binding = VB_BUFFER_TABLE) restrict buffer vb_Histogram
{
    uint counts[];
} vb_histograms[VB_HISTOGRAMS];

// The min() keeps the index valid in the dead code of a result that is not counted.
#define VB_COUNTS(result) \
    vb_histograms[min(bitCount(VB_COUNTED & ((1 << result) - 1)), VB_HISTOGRAMS - 1)].counts

// No finite value falls in the first bins. These two hold the least key (inverted) and the greatest
// that were seen twice while they were the extreme.
const int VB_LEAST_TIE = 1, VB_MOST_TIE = 2;

uvec4 vb_pending_key, vb_pending_count;
uvec4 vb_least_tie, vb_most_tie;

// When counting again, a crowded bin holds where its table starts, and any other bin 0.
void vb_flush(int result)
{
    uint key = vb_pending_key[result];
    uint slot = key >> VB_BIN_BITS;
    if (vb_counting_again) {
        uint table = VB_COUNTS(result)[slot];
        slot = table == 0u ? 0u : table + (key & VB_BIN_MASK);
    }
    if (slot != 0u && vb_pending_count[result] != 0u)
        atomicAdd(VB_COUNTS(result)[slot], vb_pending_count[result]);
}

// Takes the extremes of the invocations that ended before this one.
void vb_report_ties(int result, uint others_least, uint others_most)
{
    uint least = vb_least[result], most = vb_most[result];
    if (least == others_least || (least < others_least && least == vb_least_tie[result]))
        atomicMax(VB_COUNTS(result)[VB_LEAST_TIE], ~least);
    if (most == others_most || (most > others_most && most == vb_most_tie[result]))
        atomicMax(VB_COUNTS(result)[VB_MOST_TIE], most);
}
#endif

void vb_begin(ivec3 first)
{
#if VB_RANGED
    vb_least = uvec4(~0u);
    vb_most = uvec4(0u);
#endif
#if VB_COUNTED
    vb_pending_key = vb_pending_count = vb_least_tie = vb_most_tie = uvec4(0u);
#endif
}

void vb_measure(int result, float value, bool wanted)
{
    uint key = vb_rank_key(value);
    bool counts = wanted && vb_is_finite(value);
#if VB_COUNTED
    vb_least_tie[result] = counts && key == vb_least[result] ? key : vb_least_tie[result];
    vb_most_tie[result] = counts && key == vb_most[result] ? key : vb_most_tie[result];
#endif
#if VB_RANGED
    vb_least[result] = min(vb_least[result], counts ? key : ~0u);
    vb_most[result] = max(vb_most[result], counts ? key : 0u);
#endif
#if VB_COUNTED
    // A flat region would queue up on one counter, so equal values are counted together.
    if (((VB_COUNTED >> result) & 1) == 1 && counts) {
        if (key != vb_pending_key[result]) {
            vb_flush(result);
            vb_pending_key[result] = key;
            vb_pending_count[result] = 0u;
        }
        vb_pending_count[result]++;
    }
#endif
}

void vb_emit(int j, ivec3 voxel, bool wanted, vec4 value)
{
    VB_FOR(4,
        if (((VB_STORED >> i) & 1) == 1)
            imageStore(vb_results[i], voxel, vec4(vb_flush_tiny(value[i])));
        if (((VB_RANGED >> i) & 1) == 1)
            vb_measure(i, value[i], wanted);
    )
}

#if VB_RANGED
void vb_report(int result)
{
    uint others_least = atomicMin(vb_status.least[result], vb_least[result]);
    uint others_most = atomicMax(vb_status.most[result], vb_most[result]);
#if VB_COUNTED
    if (((VB_COUNTED >> result) & 1) == 1) {
        vb_flush(result);
        if (!vb_counting_again)
            vb_report_ties(result, others_least, others_most);
    }
#endif
}
#endif

void vb_end()
{
#if VB_RANGED
    VB_FOR(4, if (((VB_RANGED >> i) & 1) == 1) vb_report(i);)
#endif
}
