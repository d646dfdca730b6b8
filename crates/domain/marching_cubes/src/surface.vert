in vec4 position;  // in the grid's coordinates
in vec4 normal;
uniform vec3 middle;  // of the grid
uniform vec3 cell;    // a cell's sides in the scene
out vec3 place;       // in the scene
out vec3 facing;      // the normal, as the camera sees it
out vec3 corner;      // barycentric coordinates, for the wireframe
out float nearness;

void main() {
    place = (position.xyz - middle) * cell;
    facing = direction_to_view(normalize(normal.xyz / cell));
    corner = vec3(equal(ivec3(gl_VertexID % 3), ivec3(0, 1, 2)));
    nearness = direction_to_view(place).z;
    gl_Position = project(place);
}
