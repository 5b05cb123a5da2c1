// Draws streamlines as comets: each widens towards its head, and its colour tells the speed.
#pragma once

#include "viewer/camera.h"
#include "viewer/canvas.h"

void vb_flow_draw(vb_canvas *canvas, vb_rect area, const vb_medium *medium,
                  const vb_camera *camera);
