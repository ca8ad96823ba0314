/* A description of each kind of adjustment, with every stage at work. */
#pragma once

#include <stdbool.h>

typedef struct {
    const char *kind;
    const char *settings; /* members of an object, each after a comma */
    bool jumps;           /* a small change to a colour may make a great one to the result */
} SampleAdjustment;

static const SampleAdjustment sample_adjustments[] = {
    {"brightness_contrast", ",'brightness':-0.4,'contrast':0.3"},
    {"brightness_contrast", ",'brightness':0.2,'contrast':-0.3,'legacy':true"},
    {"levels", ",'all':[0.2,0.8,0.7,0,1],'green':[0,1,1,0.2,0.8]"},
    {"curves", ",'all':[[0,0.2],[0.4,0.6],[1,1]],'blue':[[0,1],[0.2,0.6],[0.6,0.4],[1,0]]"},
    {"curves", ",'red':[[0,0],[0.2,0.6],[0.6,0.4],[1,1]],'spline':'natural'"},
    {"exposure", ",'exposure':0.5,'offset':0.0625,'gamma':1.25"},
    {"vibrance", ",'vibrance':0.6,'saturation':-0.2"},
    {"hue_saturation", ",'hue':-40,'saturation':0.3,'lightness':0.1,'blues':[30,-0.5,0.4]"},
    {"hue_saturation", ",'hue':200,'saturation':0.5,'colorize':true"},
    {"hsb", ",'hue':70,'brightness':-0.2"},
    {"balance", ",'shadows':[0.3,0,-0.2],'midtones':[-0.4,0.2,0]"},
    {"balance", ",'midtones':[-0.4,0.2,-0.1],'highlights':[0,0.2,0],'method':'levels'"},
    {"black_white", ",'reds':1.2,'blues':-0.3,'tint':'#c08040'"},
    {"photo_filter", ",'color':'#2060ff','density':0.6"},
    {"channel_mixer", ",'red':[0.2,0.9,0,0.1],'blue':[1,0,-0.3,0]"},
    {"selective_color", ",'reds':[0.5,0,-0.4,0],'cyans':[0,1,0,0.2],'neutrals':[0,0,0.3,-0.2]"},
    {"gradient_map", ",'stops':[[0,'#200040'],[0.25,'#ff0000'],[1,'#ffe080']]"},
    {"color_lookup", ",'table':{'side':2,'values':'GZkAADMzGZnmZTMzzMsAADMzzMvmZTMzGZkAAH//GZmKPH//"
                     "zMsAAOZlzMuKPOZl'}"},
    {"invert", ""},
    {"posterize", ",'levels':3", true},
    {"threshold", ",'level':0.4", true},
};

static const SampleAdjustment sample_fills[] = {
    {"pattern", ",'image':{'width':2,'height':1,'pixels':'/wAA/wAA/4A='},'scale':4,'angle':30"},
    {"solid", ",'color':'#33669980'"},
    {"gradient", ",'from':[9,5],'to':[50,30],'stops':[[0,'#ff000000'],[1,'#0040ff']]"},
    {"gradient",
     ",'from':[30,20],'to':[9,5],'shape':'diamond','stops':[[0.25,'#ffffff'],[1,'#004000']]"},
};

/* Five that a painter might have over a painting: what follows "kind":. */
static const char *const usual_adjustments[] = {
    "'curves','all':[[0,0],[0.25,0.2],[0.75,0.8],[1,1]]",
    "'levels','all':[0.05,0.95,1.2,0,1]",
    "'hue_saturation','hue':20,'saturation':0.2",
    "'balance','midtones':[0.2,0,-0.2]",
    "'gradient_map','stops':[[0,'#200040'],[0.5,'#c04060'],[1,'#ffe080']]",
};

/* Blending options, each of which changes the picture of a layer in Add mode. */
static const char *const sample_blending_options[] = {
    "'channels':'rb'",      "'if_gray':[0.2,0.6,1,1,0,0,0.4,1],'if_red':[0,0,1,1,0,0.2,1,1]",
    "'alpha_is_fill':true", "'clips_as_group':false",
    "'knockout':true",      "'linear_light':true",
};
