layout(std140) uniform Uniforms {
    ScuLook the_look;
};

out vec4 pixel;

void main()
{
    pixel = vec4(shaded(0, the_look, gl_FragCoord.x, the_look.window_height - gl_FragCoord.y).rgb, 1.0);
}
