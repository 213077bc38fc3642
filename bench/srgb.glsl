/* Encoding here costs once a pixel, where an sRGB target would also decode every sample to resolve
 * it. The sum of roots is within a level of the standard's power. */
vec4 encoded(vec3 light)
{
    vec3 root = sqrt(light);
    vec3 curve = 0.8182 * root + 0.3115 * sqrt(root) - 0.0503 * light - 0.0798;
    return vec4(mix(curve, 12.92 * light, lessThan(light, vec3(0.0031308))), 1);
}
