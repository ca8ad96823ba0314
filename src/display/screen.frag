layout(std140) uniform Uniforms {
    ScuUniforms the_uniforms;
};

out vec4 pixel;

void main()
{
    pixel = vec4(shaded(0, the_uniforms, gl_FragCoord.x, the_uniforms.window_height - gl_FragCoord.y).rgb, 1.0);
}
