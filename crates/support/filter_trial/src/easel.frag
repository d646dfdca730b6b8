// Fits the picture into the frame, unfiltered to the left of a divider.
uniform sampler2D before;
uniform sampler2D after;
uniform bool is_grey;
uniform float split;  // a share of the frame's width
in vec2 place;
out vec4 colour;

const vec3 SURROUND = vec3(0.1);
const vec3 DIVIDER = vec3(1.0);

vec3 texel(vec2 at, bool is_before) {
    ivec2 cell = clamp(ivec2(at), ivec2(0), textureSize(after, 0) - 1);
    if (is_before) return texelFetch(before, cell, 0).rgb;
    vec3 filtered = texelFetch(after, cell, 0).rgb;
    return is_grey ? filtered.rrr : filtered;
}

void main() {
    vec2 size = vec2(textureSize(after, 0));
    float texels_per_pixel = max(size.x / viewport.x, size.y / viewport.y);
    vec2 from_top = vec2(gl_FragCoord.x, viewport.y - gl_FragCoord.y);
    vec2 at = 0.5 * size + (from_top - 0.5 * viewport) * texels_per_pixel;
    float past_divider = gl_FragCoord.x - split * viewport.x;

    // A picture that is larger than the frame would flicker with one texel for each pixel.
    int taps = clamp(int(texels_per_pixel + 0.75), 1, 6);
    vec3 sum = vec3(0.0);
    for (int k = 0; k < taps * taps; k++) {
        vec2 offset = (vec2(k % taps, k / taps) + 0.5) / float(taps) - 0.5;
        sum += texel(at + offset * texels_per_pixel, past_divider < 0.0);
    }

    colour = vec4(sum / float(taps * taps), 1.0);
    if (any(lessThan(at, vec2(0.0))) || any(greaterThan(at, size))) colour.rgb = SURROUND;
    if (split > 0.0 && split < 1.0 && abs(past_divider) < 1.0) colour.rgb = DIVIDER;
}
