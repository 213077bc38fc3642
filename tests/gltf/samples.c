#include "gltf/samples.h"

#include "gltf/subject.h"

static const char rig[] =
    "'scene':0, 'scenes':[{'nodes':[0, 1]}],"
    "'nodes':[{'skin':0, 'weights':[0.5]}, {'translation':[0, 1, 0], 'children':[2]},"
    "  {'rotation':[0, 0, 0, 1], 'scale':[1, 1, 1], 'children':[3]},"
    "  {'matrix':[1,0,0,0, 0,1,0,0, 0,0,1,0, 1,0,0,1]}],"
    "'skins':[{'joints':[2], 'inverseBindMatrices':'@MAT4 f32 1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1'}],"
    "'meshes':[{'extras':{'targetNames':['smile']}, 'primitives':[{'targets':[{'POSITION':0}], "
    "'attributes':{"
    "  'JOINTS_0':'@VEC4 u8 0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0',"
    "  'WEIGHTS_0':'@VEC4 u8n 255 0 0 0  255 0 0 0  255 0 0 0  255 0 0 0'}}]}],"
    "'accessors':[{'componentType':5120, 'type':'VEC3', 'count':4, 'sparse':{'count':1,"
    "  'indices':{'componentType':5121, 'bufferView':'@VIEW u8 1'}, 'values':{'bufferView':'@VIEW "
    "i8 1 0 1'}}}],"
    "'textures':[{'source':0, 'sampler':0}], 'samplers':[{'minFilter':9985, 'wrapS':33071}],"
    "'images':[{'bufferView':'@TGA 2 1  255 0 0 255  0 255 0 99'}]";

static const char animation[] =
    "'animations':[{'name':'go', 'channels':["
    "  {'sampler':0, 'target':{'node':1, 'path':'translation'}},"
    "  {'sampler':1, 'target':{'node':2, 'path':'rotation'}},"
    "  {'sampler':2, 'target':{'node':0, 'path':'weights'}}], 'samplers':["
    "  {'input':'@SCALAR f32 0 1', 'interpolation':'CUBICSPLINE', 'output':'@VEC3 i8 0 0 0  0 1 0  "
    "1 0 0    0 0 0  2 1 0  0 0 0'},"
    "  {'input':'@SCALAR f32 0 2', 'output':'@VEC4 i8n 0 0 0 127  0 0 90 90'},"
    "  {'input':'@SCALAR f32 0 1', 'interpolation':'STEP', 'output':'@SCALAR f32 0 1'}]}]";

static const char scenery[] =
    "'nodes':[{}, {}, {'camera':0}, {'mesh':1, 'extensions':{'EXT_mesh_gpu_instancing':{"
    "  'attributes':{'TRANSLATION':'@VEC3 i8 0 0 0  -1 0 1'}}}}],"
    "'cameras':[{'perspective':{'yfov':1, 'znear':0.1}}, {'orthographic':{'ymag':1, 'zfar':9}}],"
    "'meshes':[{'primitives':[{'attributes':{'COLOR_0':'@VEC3 u8n 9 9 9  99 0 0  0 99 0  0 0 99',"
    "    'TANGENT':'@VEC4 i8 1 0 0 1  1 0 0 1  1 0 0 1  1 0 0 1'}}]},"
    "  {'primitives':[{'mode':6, 'indices':'@SCALAR u8 0 2 3', 'attributes':{'POSITION':'@VEC3 u8 "
    "0 0 0  9 9 9  1 0 0  0 1 0'}}]}],"
    "'materials':[{'alphaMode':'BLEND', 'doubleSided':true, 'emissiveFactor':[0.1, 0, 0],"
    "  'normalTexture':{'index':0, 'scale':1, 'texCoord':1},"
    "  'pbrMetallicRoughness':{'baseColorFactor':[1, 1, 1, 1], 'baseColorTexture':{'index':0,"
    "  'extensions':{'KHR_texture_transform':{'scale':[2, 2], 'offset':[0, 0], 'rotation':1}}}}}]";

#define POINTER(sampler, pointer)                                                                  \
    "{'sampler':" #sampler ", 'target':{'path':'pointer', 'extensions':{'KHR_animation_pointer':"  \
    "{'pointer':'" pointer "'}}}}"

/* clang-format off */
static const char effects[] =
    "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'point', 'intensity':2, 'range':9}]}},"
    "'nodes':[{}, {'extensions':{'KHR_lights_punctual':{'light':0}}}],"
    "'materials':[{'extensions':{'KHR_materials_transmission':{'transmissionFactor':0.5,"
    "  'transmissionTexture':{'index':0}}}}],"
    "'animations':[{'channels':[{}, {}, {},"
    POINTER(0, "/materials/0/emissiveFactor") ","
    POINTER(2, "/materials/0/normalTexture/extensions/KHR_texture_transform/rotation") ","
    POINTER(2, "/nodes/3/extensions/KHR_node_visibility/visible") "]}]";
/* clang-format on */

static const char vrm0[] =
    "'extensions':{'VRM':{'meta':{'title':'Quad', 'texture':0},"
    "'humanoid':{'humanBones':[{'bone':'hips', 'node':1}, {'bone':'leftUpperArm', 'node':2}, "
    "{'bone':'leftLowerArm', 'node':3}]},"
    "'materialProperties':[{'shader':'VRM/MToon', 'renderQueue':3000, "
    "'keywordMap':{'_ALPHABLEND_ON':true},"
    "  'floatProperties':{'_CullMode':0, '_ShadeShift':0, '_ShadeToony':0.5, "
    "'_OutlineWidthMode':1, '_OutlineWidth':5, '_UvAnimRotation':1},"
    "  'vectorProperties':{'_Color':[1, 1, 1, 1], '_MainTex':[0, 0, 1, 1], '_RimColor':[1, 0, 0, "
    "1]},"
    "  'textureProperties':{'_MainTex':0, '_SphereAdd':0, '_OutlineWidthTexture':0}}],"
    "'blendShapeMaster':{'blendShapeGroups':[{'presetName':'joy', 'binds':[{'mesh':0, 'index':0, "
    "'weight':100}], 'materialValues':["
    "  {'materialName':'paint', 'propertyName':'_MainTex_ST', 'targetValue':[2, 2, 0, 0]}]}]}}}";

#define HUMANOID                                                                                   \
    "'humanoid':{'humanBones':{'hips':{'node':1}, 'leftUpperArm':{'node':2}, "                     \
    "'leftLowerArm':{'node':3}}}"

static const char vrm1[] =
    "'materials':[{'alphaMode':'MASK', 'alphaCutoff':0.3, 'extensions':{'VRMC_materials_mtoon':{"
    "  'shadeColorFactor':[0.5, 0, 0], 'shadingToonyFactor':0.5, 'shadingShiftTexture':{'index':0, "
    "'scale':1},"
    "  'matcapTexture':{'index':0}, 'parametricRimColorFactor':[0, 0, 1], "
    "'parametricRimFresnelPowerFactor':2,"
    "  'outlineWidthMode':'screenCoordinates', 'outlineWidthFactor':0.05,"
    "  'uvAnimationScrollXSpeedFactor':1, 'uvAnimationMaskTexture':{'index':0}}}}],"
    "'extensions':{'VRMC_vrm':{'meta':{'name':'Quad', 'authors':['A', 'B']}," HUMANOID ","
    "'expressions':{'custom':{'wink':{'isBinary':true}}, "
    "'preset':{'happy':{'overrideBlink':'blend',"
    "  'morphTargetBinds':[{'node':0, 'index':0, 'weight':1}],"
    "  'materialColorBinds':[{'material':0, 'type':'shadeColor', 'targetValue':[0, 1, 0, 1]}],"
    "  'textureTransformBinds':[{'material':0, 'scale':[2, 2], 'offset':[0, 1]}]}}}}}";

static const char vrma[] = "'nodes':[{}, {'translation':[0, 1, 0], 'children':[2]}, "
                           "{'rotation':[0, 0, 0, 1], 'children':[3]}, {'scale':[1, 1, 1]}],"
                           "'extensions':{'VRMC_vrm_animation':{" HUMANOID
                           ", 'expressions':{'preset':{'happy':{'node':1}}}}}";

document sample_make(sample which)
{
    const char *const *const layers[] = {
        [SAMPLE_GLTF] = LAYERS(quad, rig, animation, scenery, effects),
        [SAMPLE_VRM0] = LAYERS(quad, rig, vrm0),
        [SAMPLE_VRM1] = LAYERS(quad, rig, vrm1),
        [SAMPLE_VRMA] = LAYERS(animation, vrma),
    };
    return document_make(layers[which]);
}
