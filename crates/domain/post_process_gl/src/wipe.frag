uniform sampler2D scene;
uniform float edge;  // in pixels from the left
in vec2 place;
out vec4 pixel;

void main() {
    pixel = texture(scene, place);
    if (gl_FragCoord.x > edge) discard;
}
