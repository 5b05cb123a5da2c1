// What the EXR writer and reader share.
#pragma once

#include "base/error.h"

#include <OpenEXR/openexr.h>

// OpenEXRCore would print its messages. We report the results of its calls instead.
static inline void vb_exr_ignore_message(exr_const_context_t context, exr_result_t code,
                                         const char *message)
{
    (void)context, (void)code, (void)message;
}

// Where one channel of some rows lies in memory.
static inline void vb_exr_place_channel(exr_coding_channel_info_t *channel, exr_pixel_type_t type,
                                        size_t pixel_stride, size_t row_stride)
{
    channel->user_data_type = (uint16_t)type;
    channel->user_bytes_per_element = type == EXR_PIXEL_HALF ? 2 : 4;
    channel->user_pixel_stride = (int32_t)pixel_stride;
    channel->user_line_stride = (int32_t)row_stride;
}
