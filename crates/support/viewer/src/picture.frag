uniform sampler2D picture;
uniform bool is_grey;
uniform bool is_top_first;
in vec2 place;
out vec4 pixel;

void main() {
    vec4 texel = texture(picture, vec2(place.x, is_top_first ? 1.0 - place.y : place.y));
    pixel = vec4(is_grey ? texel.rrr : texel.rgb, 1.0);
}
