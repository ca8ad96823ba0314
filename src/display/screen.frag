layout(std140) uniform Uniforms {
    ScuUniforms the_uniforms;
};

out vec4 pixel;

void main()
{
    float x = gl_FragCoord.x;
    float y = the_uniforms.window_height - gl_FragCoord.y;
    Rgba color = opaque_color(the_uniforms.workspace);
    if (share_on_canvas(the_uniforms, x, y) > 0.0) {
        Texels detail = the_uniforms.detail.taps > 0 ? detail_at(0, the_uniforms, x, y) : color;
        color = decorated(detail, 0, the_uniforms, x, y);
    }
    pixel = vec4(color.rgb, 1.0);
}
