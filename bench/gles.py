"""An OpenGL ES 3 context on llvmpipe, and the objects that stay uploaded to it."""

import ctypes
import os
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

import meshes

os.environ.update(PYOPENGL_PLATFORM="egl", EGL_PLATFORM="surfaceless")
os.environ.update(LIBGL_ALWAYS_SOFTWARE="1", GALLIUM_DRIVER="llvmpipe")

from OpenGL import EGL, GL as GL  # noqa: E402 (It reads the environment as it loads.)


def start(threads: int) -> str:
    """Returns the driver's name. With one thread, llvmpipe is fastest without a worker."""
    os.environ["LP_NUM_THREADS"] = str(threads if threads > 1 else 0)
    display = EGL.eglGetDisplay(EGL.EGL_DEFAULT_DISPLAY)
    EGL.eglInitialize(display, None, None)
    version = [EGL.EGL_CONTEXT_CLIENT_VERSION, 3, EGL.EGL_NONE]
    context = EGL.eglCreateContext(display, None, None, version)
    EGL.eglMakeCurrent(display, None, None, context)
    renderer, release = (GL.glGetString(key).decode() for key in (GL.GL_RENDERER, GL.GL_VERSION))
    if "llvmpipe" not in renderer:
        raise SystemExit(f"EGL gave {renderer}, not llvmpipe; install Mesa's EGL and its drivers")
    return f"{renderer}, {release[release.index('Mesa'):]}"


def framebuffer(size: list[int], samples: int, depth: bool) -> int:
    made = GL.glGenFramebuffers(1)
    GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, made)
    formats = {GL.GL_COLOR_ATTACHMENT0: GL.GL_RGBA8}
    if depth:
        formats[GL.GL_DEPTH_ATTACHMENT] = GL.GL_DEPTH_COMPONENT24
    for attachment, kind in formats.items():
        buffer = GL.glGenRenderbuffers(1)
        GL.glBindRenderbuffer(GL.GL_RENDERBUFFER, buffer)
        count = samples if samples > 1 else 0
        GL.glRenderbufferStorageMultisample(GL.GL_RENDERBUFFER, count, kind, *size)
        GL.glFramebufferRenderbuffer(GL.GL_FRAMEBUFFER, attachment, GL.GL_RENDERBUFFER, buffer)
    return int(made)


class ShadowMap(NamedTuple):
    side: int
    texture: int
    framebuffer: int


def shadow_map(side: int) -> ShadowMap:
    """A read compares four texels and blends the results."""
    made, target = ShadowMap(side, GL.glGenTextures(1), GL.glGenFramebuffers(1)), GL.GL_TEXTURE_2D
    GL.glBindTexture(target, made.texture)
    kind, source = GL.GL_DEPTH_COMPONENT16, (GL.GL_DEPTH_COMPONENT, GL.GL_UNSIGNED_SHORT, None)
    GL.glTexImage2D(target, 0, kind, side, side, 0, *source)
    GL.glTexParameteri(target, GL.GL_TEXTURE_COMPARE_MODE, GL.GL_COMPARE_REF_TO_TEXTURE)
    GL.glTexParameteri(target, GL.GL_TEXTURE_MIN_FILTER, GL.GL_LINEAR)
    for axis in (GL.GL_TEXTURE_WRAP_S, GL.GL_TEXTURE_WRAP_T):
        GL.glTexParameteri(target, axis, GL.GL_CLAMP_TO_EDGE)
    GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, made.framebuffer)
    GL.glFramebufferTexture2D(GL.GL_FRAMEBUFFER, GL.GL_DEPTH_ATTACHMENT, target, made.texture, 0)
    return made


def program(name: str, macros: dict[str, str]) -> int:
    """Links NAME.vert and NAME.frag, which may call on srgb.glsl."""
    head = "#version 300 es\nprecision highp float;\n"
    head += "".join(f"#define {key} {value}\n" for key, value in macros.items())
    head += Path(__file__).with_name("srgb.glsl").read_text()
    made = GL.glCreateProgram()
    for kind, ending in ((GL.GL_VERTEX_SHADER, "vert"), (GL.GL_FRAGMENT_SHADER, "frag")):
        shader = GL.glCreateShader(kind)
        GL.glShaderSource(shader, head + Path(__file__).with_name(f"{name}.{ending}").read_text())
        GL.glCompileShader(shader)
        if not GL.glGetShaderiv(shader, GL.GL_COMPILE_STATUS):
            raise SystemExit(f"{name}.{ending}: {GL.glGetShaderInfoLog(shader).decode()}")
        GL.glAttachShader(made, shader)
    GL.glLinkProgram(made)
    return int(made)


def texture(path: Path, is_ramp: bool, srgb: bool) -> int:
    """A ramp is bilinear and clamped; any other map is trilinear and repeats."""
    pixels = np.ascontiguousarray(np.array(Image.open(path).convert("RGBA"))[::-1])
    size, kind = pixels.shape[1::-1], GL.GL_SRGB8_ALPHA8 if srgb else GL.GL_RGBA8
    made, target = GL.glGenTextures(1), GL.GL_TEXTURE_2D
    GL.glBindTexture(target, made)
    GL.glTexImage2D(target, 0, kind, *size, 0, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE, pixels)
    if is_ramp:
        GL.glTexParameteri(target, GL.GL_TEXTURE_MIN_FILTER, GL.GL_LINEAR)
        GL.glTexParameteri(target, GL.GL_TEXTURE_WRAP_S, GL.GL_CLAMP_TO_EDGE)
    else:
        GL.glTexParameteri(target, GL.GL_TEXTURE_MIN_FILTER, GL.GL_LINEAR_MIPMAP_LINEAR)
        GL.glGenerateMipmap(target)
    return int(made)


def vertex_array(mesh: meshes.Mesh) -> int:
    def upload(target: int, array: NDArray[np.generic]) -> None:
        GL.glBindBuffer(target, GL.glGenBuffers(1))
        GL.glBufferData(target, np.ascontiguousarray(array), GL.GL_STATIC_DRAW)

    made = GL.glGenVertexArrays(1)
    GL.glBindVertexArray(made)
    upload(GL.GL_ELEMENT_ARRAY_BUFFER, mesh.triangles)
    attributes = [mesh.positions, mesh.normals, mesh.uvs, meshes.hull_normals(mesh)]
    for index, array in enumerate(attributes):
        upload(GL.GL_ARRAY_BUFFER, array)
        GL.glVertexAttribPointer(index, array.shape[1], GL.GL_FLOAT, False, 0, ctypes.c_void_p())
        GL.glEnableVertexAttribArray(index)
    return int(made)
