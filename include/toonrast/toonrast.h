/** toonrast draws toon-shaded 3D on the CPU. This header includes all the others. */
#ifndef TOONRAST_TOONRAST_H
#define TOONRAST_TOONRAST_H

#include <toonrast/animation.h>
#include <toonrast/banding.h>
#include <toonrast/base.h>
#include <toonrast/batch.h>
#include <toonrast/context.h>
#include <toonrast/frame.h>
#include <toonrast/framing.h>
#include <toonrast/life.h>
#include <toonrast/load.h>
#include <toonrast/material.h>
#include <toonrast/maths.h>
#include <toonrast/mesh.h>
#include <toonrast/model.h>
#include <toonrast/output.h>
#include <toonrast/pixel_art.h>
#include <toonrast/png.h>
#include <toonrast/renderer.h>
#include <toonrast/saver.h>
#include <toonrast/scene.h>
#include <toonrast/sheet.h>
#include <toonrast/style.h>
#include <toonrast/texture.h>

#endif
