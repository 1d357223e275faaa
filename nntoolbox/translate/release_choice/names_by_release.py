"""The names that MATLAB 7.0 lacked, each under the oldest of our releases that has it.

Names that came between MATLAB 7.0 and R2008a are listed under toolbox 6. `assert` and
`verLessThan` are left out: people add them to an old script in order to check a run of it.
"""

from collections.abc import Mapping


def _by_name(names_of: Mapping[str, str]) -> dict[str, str]:
    return {name: release for release, names in names_of.items() for name in names.split()}


FUNCTIONS = _by_name(
    {
        "6": """newfit newpr newlrn newdtdnn newnarx newnarxsp sp2narx mapminmax mapstd
        removeconstantrows removerows fixunknowns processpca dividerand divideblock divideint
        divideind dividevec confusion roc plotconfusion plotroc plotperform plottrainstate
        plotregression plotfit plotsomhits plotsomnc plotsomnd plotsomplanes plotsompos plotsomtop
        nntraintool learnsomb initsompc netinv convwf scalprod mseregec
        abalone_dataset building_dataset cancer_dataset chemical_dataset cho_dataset crab_dataset
        engine_dataset glass_dataset house_dataset iris_dataset simpleclass_dataset
        simplecluster_dataset simplefit_dataset thyroid_dataset wine_dataset bodyfat_dataset
        MException getReport throw RandStream randi bsxfun arrayfun structfun clearvars containers
        onCleanup inputParser validateattributes validatestring hypot typecast
        idivide quadgk ismac matlabpool cvpartition confusionmat crossval perfcurve plsregress
        knnsearch pdist2 partialcorr scatterhist nominal categorical simulannealbnd saoptimset
        imgetfile""",
        "7": """feedforwardnet fitnet patternnet cascadeforwardnet perceptron linearlayer
        competlayer selforgmap lvqnet elmannet layrecnet narxnet narnet timedelaynet distdelaynet
        preparets closeloop openloop adddelay removedelay noloop tapdelay extendts tonndata
        fromnndata nndata nnsize nncell2mat nncorr configure unconfigure isconfigured perform getwb
        setwb formwb separatewb dividetrain regression sae meanabs meansqr sumabs prune prunedata
        gadd gsubtract gmultiply gdivide gnegate gsqrt ploterrhist ploterrcorr plotinerrcorr
        plotresponse plotwb radbasn randsmall tritop lvqoutputs numelements numsamples numsignals
        numtimesteps numfinite numnan getelements getsamples getsignals gettimesteps setelements
        setsamples setsignals settimesteps catelements catsamples catsignals cattimesteps
        chickenpox_dataset exchanger_dataset ice_dataset laser_dataset maglev_dataset oil_dataset
        ph_dataset pollution_dataset refmodel_dataset river_dataset robotarm_dataset solar_dataset
        simplenar_dataset simplenarx_dataset simpleseries_dataset valve_dataset vinyl_dataset
        rng isrow iscolumn ismatrix narginchk matfile datasample integral integral2 isequaln
        gpuArray imshowpair rms peak2peak""",
        "modern": """crossentropy genFunction setdemorandstream elliotsig elliot2sig ovarian_dataset
        table readtable writetable table2array array2table cell2table table2cell struct2table
        table2struct istable height width head tail summary addvars movevars removevars renamevars
        splitvars convertvars varfun rowfun vartype findgroups splitapply groupcounts groupsummary
        categories countcats addcats removecats renamecats reordercats iscategorical
        readmatrix writematrix readcell writecell readvars readlines sheetnames audioread
        detectImportOptions delimitedTextImportOptions spreadsheetImportOptions setvaropts
        setvartype jsondecode jsonencode isfile isfolder
        string strings isstring isStringScalar convertCharsToStrings convertStringsToChars strsplit
        strjoin contains startsWith endsWith newline compose join split splitlines strlength strip
        erase replace reverse pad count matches extractAfter extractBefore extractBetween
        insertAfter insertBefore
        datetime duration isdatetime caldays calmonths calyears days hours minutes seconds years
        normalize rescale histogram histcounts discretize flip repelem bounds maxk mink vecnorm
        cummax cummin flintmax isdiag issymmetric sinpi cospi makima lsqminnorm rmse mape clip
        movmean movmedian movmax movmin movprod movstd movsum movvar smoothdata missing ismissing
        anymissing anynan fillmissing rmmissing standardizeMissing isoutlier filloutliers rmoutliers
        onehotencode onehotdecode confusionchart pca fitlm particleswarm intlinprog optimoptions
        addParameter mustBeFinite mustBeInteger mustBeMember mustBeNonempty mustBeNonnegative
        mustBeNumeric mustBePositive mustBeReal mustBeVector parpool gcp
        yyaxis xline yline sgtitle subtitle xticks yticks zticks xticklabels yticklabels zticklabels
        xtickangle ytickangle xtickformat ytickformat tiledlayout nexttile exportgraphics savefig
        animatedline addpoints clearpoints gobjects groot isgraphics parula turbo colororder clim
        heatmap boxchart bubblechart swarmchart stackedplot polarplot polarhistogram fsurf fmesh
        imbinarize imgaussfilt im2gray immse psnr ssim rgb2lab imageDatastore splitEachLabel
        countEachLabel readimage""",
    }
)

# In lower case, since the later releases ignore the case of a network's properties.
FIELDS = _by_name(
    {
        "6": """dividefcn divideparam processfcns processparams processsettings plotfcns showwindow
        showcommandline num_epochs best_epoch trainind valind testind trainratio valratio testratio
        val_fail exampleinput exampleoutput processedrange processedsize""",
        "7": """dividemode best_perf best_vperf best_tperf trainmask valmask testmask efficiency
        regularization normalization derivfcn numweightelements feedbackmode""",
    }
)
NETWORK_FIELDS = _by_name({"6": "name", "modern": "input output"})

# Words in quotes: the names of a network's functions, and options of any function.
TEXTS = _by_name(
    {
        "6": """mapminmax mapstd removeconstantrows fixunknowns processpca dividerand divideblock
        divideint divideind learnsomb trainbuwb twister uniformoutput -v7.3""",
        "7": "dividetrain trainbu trainru adaptwb radbasn",
        "modern": "crossentropy elliotsig elliot2sig useparallel usegpu omitnan includenan",
    }
)

# Old functions that take this option only in a later release.
OPTIONS = {
    "all": ("modern", "sum prod mean median min max any all std var"),
    "stable": ("7", "unique union intersect setdiff setxor"),
    "like": ("modern", "zeros ones nan NaN rand randn cast"),
}

# Old functions that take this many arguments only in a later release.
ARGUMENT_COUNTS = {"randperm": (2, "7"), "round": (2, "modern")}
