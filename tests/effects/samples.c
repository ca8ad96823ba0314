#include "effects/samples.h"

#include <stddef.h>

#define SUNSET "[[0,'#ffcc00'],[0.5,'#ff0000'],[1,'#000066']]"

const char *const sample_effects[] = {
    "{'kind':'outline','size':6,'color':'#ff0000'}",
    "{'kind':'outline','size':5,'position':'inside','opacity':0.5,'blend':'multiply'}",
    "{'kind':'outline','size':9,'position':'center','stops':" SUNSET ",'burst':true}",
    "{'kind':'outline','size':4,'stops':" SUNSET ",'angle':30}",
    "{'kind':'outline','size':7,'pattern':" STRIPES "}",
    "{'kind':'drop_shadow','size':12,'distance':9,'spread':0.25}",
    "{'kind':'drop_shadow','size':70,'distance':130,'angle':-20,'knocked_out':false,'noise':0.5}",
    "{'kind':'inner_shadow','size':8,'contour':[[0,0],[0.5,1,true],[1,0.25]]}",
    "{'kind':'outer_glow','size':15,'stops':" SUNSET ",'blend':'normal'}",
    "{'kind':'outer_glow','size':10,'precise':true,'blend':'add'}",
    "{'kind':'inner_glow','size':11,'from_center':true,'blend':'color-dodge'}",
    "{'kind':'color_overlay','color':'#00ff80','opacity':0.5}",
    "{'kind':'gradient_overlay','stops':" SUNSET ",'shape':'radial','invert':true}",
    "{'kind':'gradient_overlay','angle':0,'box':[20,10,100,60]}",
    "{'kind':'pattern_overlay','pattern':" STRIPES "}",
    "{'kind':'satin'}",
    "{'kind':'bevel','size':8,'soften':3,'profile':[[0,0],[0.4,0.8],[1,1]],'range':0.5}",
    "{'kind':'bevel','style':'pillow','technique':'chisel-soft','size':10,'depth':2}",
    "{'kind':'bevel','style':'outer','pattern':{'image':{'width':2,'height':1,'pixels':"
    "'/wAA/wAA/4A='},'scale':3},'contour':[[0,1],[1,0]]}",
    NULL,
};
