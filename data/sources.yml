- title: Monitoring bumblebee daily activities using microphones
  authors: [Anton Gradišek, Nicolas Cheron, David Heise, Candace Galen, Janez Grad]
  venue: Information Society 2018, p. 5
  chapters: [bumblebee-buzz]

- title: Emotion recognition using audio speech signal
  authors: [Maj Smerkol, Mitja Luštrek]
  venue: Information Society 2018, p. 33
  chapters: [speech-emotion]

- title: Zaznavanje srčnega popuščanja z analizo srčnih tonov
  english: Detecting heart failure by analysing heart sounds
  authors: [Anton Gradišek, Martin Gjoreski, Borut Budna, Monika Simjanoska, Matjaž Gams, Gregor Poglajen]
  venue: Information Society 2018, p. 406
  chapters: [heart-sounds]

- title: Postopki in priporočila za izgradnjo govorne zbirke za potrebe sinteze slovenskega govora
  english: Procedures and recommendations for building a speech corpus for Slovene speech synthesis
  authors: [Tomaž Šef]
  venue: Information Society 2018, p. 420
  chapters: [recording-script]

- title: Reconstructing PPG signal from video recordings
  authors: [Gašper Slapničar, Andrejaana Andova, Erik Dovgan, Mitja Luštrek]
  venue: Information Society 2018, p. 9
  chapters: [video-pulse]

- title: Evaluation and prospects of semi-automatic video distance measurement in ski jumping
  authors: [Matjaž Kukar]
  venue: Information Society 2018, p. 62
  chapters: [ski-jump-distance]

- title: 'Artificial intelligence projects: computer vision for traffic parameters'
  authors: ['Institute of Information Science, Academia Sinica']
  venue: Institute of Information Science, Academia Sinica, 2020 brochure, p. 51
  chapters: [traffic-counts]

- title: Crop classification using PerceptiveSentinel
  authors: [Filip Koprivec, Matej Čerin, Klemen Kenda]
  venue: Information Society 2018, p. 185
  chapters: [crop-maps]

- title: 'Artificial intelligence projects: Cross Stage Partial Network (CSPNet)'
  authors: ['Institute of Information Science, Academia Sinica']
  venue: Institute of Information Science, Academia Sinica, 2020 brochure, p. 51
  chapters: [cross-stage-networks]

- title: Automatic 3D instance segmentation and detection framework for cerebral microbleeds
  authors: [Da-Wei Wang]
  venue: Institute of Information Science, Academia Sinica, 2020 brochure, p. 79
  chapters: [microbleed-finder]

- title: 'Fallbaserat resonerande: klassifikation av signaler från smarta sensorer'
  english: 'Case-based reasoning: classification of signals from smart sensors'
  authors: [Kristina Svahnström]
  venue: Linköping University, student essay, undated
  chapters: [stress-cases]

- title: Context-aware stress detection in the AWARE framework
  authors: [Marija Trajanoska, Marko Katrašnik, Junoš Lukan, Martin Gjoreski, Hristijan Gjoreski, Mitja Luštrek]
  venue: Information Society 2018, p. 25
  chapters: [stress-in-context]

- title: Študija o pooperativni atrijski fibrilaciji
  english: A study of postoperative atrial fibrillation
  authors: [Dominik Čarman, Tom Cvetkovič, Viktor Avbelj, Jurij Matija Kališnik, Janez Žibert]
  venue: Information Society 2018, p. 381
  chapters: [fibrillation-monitor]

- title: 'Elektrokardiografski senzor: uporaba med družinskimi zdravniki'
  english: 'An electrocardiographic sensor: its use among family doctors'
  authors: [Staša Kocjančič, Viktor Avbelj]
  venue: Information Society 2018, p. 409
  chapters: [fibrillation-monitor]

- title: Časovna sinhronizacija brezžičnih EKG senzorjev
  english: Time synchronisation of wireless ECG sensors
  authors: [Andrej Vilhar, Matjaž Depolli]
  venue: Information Society 2018, p. 436
  chapters: [sensor-clock-sync]

- title: Forecasting the physical fitness and all-cause mortality based of schoolchildren’s fitness measurements
  authors: [Matej Cigale, Anton Gradišek, Miha Mlakar, Mitja Luštrek]
  venue: Information Society 2018, p. 443
  chapters: [fitness-forecast]

- title: New HRV biofeedback technique and monitoring its effects in a psychotherapeutic group of coronary patients with SAVVY mini ECG devices installed
  authors: [Dušan Enova, Roman Trobec, Katja Mesarič, Katarina Slevec, Borut Ambrožič, Tej Enova]
  venue: Information Society 2018, p. 398
  chapters: [hrv-biofeedback]

- title: Telemetric ECG monitoring during physical activity in field tests
  authors: [Boris Širaiy, Roman Trobec]
  venue: Information Society 2018, p. 424
  chapters: [exercise-ecg-quality]

- title: Sistem za podporo odločanju zdravniku
  english: A decision support system for the physician
  authors: [Andrej Brodnik, Nal Lukšič, Janez Žibert, Nenad Živković, Andrej Rus]
  venue: Information Society 2018, p. 452
  chapters: [clinical-decision-support]

- title: Učinki telesne poze na prag termične bolečine za vroče
  english: Effects of body posture on the heat pain threshold
  authors: [Dušanka Novaković, Urška Puh, Gaj Vidmar, Metka Moharić, Mara Bresjanac]
  venue: Information Society 2018, p. 134
  chapters: [posture-pain-threshold]

- title: The effect of distractors in lateralized change detection working memory task
  authors: [Anka Slana Ozimič]
  venue: Information Society 2018, p. 137
  chapters: [working-memory-capacity]

- title: Σχεδίαση και υλοποίηση έξυπνου συστήματος ανάλυσης και αξιολόγησης δεδομένων από αισθητήρες χώρου
  english: Design and implementation of an intelligent system for analysing and evaluating data from ambient sensors
  authors: [Georgios I. Papamatthaiakis]
  venue: Athens University of Economics and Business, MSc thesis, 2008
  chapters: [home-activities, next-place]

- title: Varnostna ura IJS
  english: The Jožef Stefan Institute's safety watch
  authors: [Mateja Drnovšek, Tine Kolenik, Matjaž Gams]
  venue: Information Society 2018, p. 394
  chapters: [fall-alarm]

- title: Zapestnica za pomoč starejšim
  english: A wristband to help older people
  authors: [Tomaž Kompara]
  venue: Information Society 2018, p. 447
  chapters: [fall-alarm]

- title: Hierarchical multi-label classification for activity recognition
  authors: [Nina Reščič, Mitja Luštrek]
  venue: Information Society 2018, p. 53
  chapters: [activity-hierarchy]

- title: Transporation mode detection using random forest
  authors: [Jasna Urbančič, Veljko Pejović, Dunja Mladenić]
  venue: Information Society 2018, p. 169
  chapters: [transport-mode]

- title: Pametno okolje za učinkovito ščetkanje zob
  english: A smart environment for effective tooth brushing
  authors: [Peter Kokol, Matjaž Colnarič, Stanislav Moravs, Milan Zorman, Grega Žlahtič, Jernej Završnik, Helena Blažun Vošner, Marko Turčin, Tadej Završnik, Simon Jurič, Bojan Slemnik, Jernej Detela]
  venue: Information Society 2018, p. 411
  chapters: [toothbrush-timer]

- title: 'The quest for understanding: helping people with PIMD to communicate with their caregivers'
  authors: [Matej Cigale, Mitja Luštrek, Matjaž Gams, Torsten Krämer, Meike Engelhardt, Peter Zentel]
  venue: Information Society 2018, p. 107
  chapters: [behaviour-dictionary]

- title: Text mining MEDLINE to support public health
  authors: [João Pita Costa, Luka Stopar, Flavio Fuart, Marko Grobelnik, Raghu Santanam, Chenlu Sun, Paul Carlin, Michaela Black, Jonathan Wallace]
  venue: Information Society 2018, p. 181
  chapters: [medline-explorer]

- title: Cross-lingual categorization of news articles
  authors: [Blaž Novak]
  venue: Information Society 2018, p. 165
  chapters: [news-topics]

- title: EMZ in EkoSMART-asistent
  english: EMZ (electronic and mobile health) and the EkoSMART assistant
  authors: [Mateja Drnovšek, Matjaž Gams]
  venue: Information Society 2018, p. 385
  chapters: [assistant-society]

- title: Pregled asistentov IJS E9
  english: An overview of the assistants of the Jožef Stefan Institute's department E9
  authors: [Mateja Drnovšek, Matjaž Gams, Aleš Tavčar, Gregor Grasselli]
  venue: Information Society 2018, p. 389
  chapters: [assistant-society]

- title: The Summoner – “Izbirčnež”
  authors: [Aljaž Glavač, Jernej Zupančič, Matjaž Gams]
  venue: Information Society 2018, p. 402
  chapters: [assistant-society]

- title: Napredni pogovorni svetovalci
  english: Advanced conversational advisers
  authors: [Aleš Tavčar, Matjaž Gams]
  venue: Information Society 2018, p. 427
  chapters: [assistant-society]

- title: Prenos projekta “Asistent IJS” na Python 3.6
  english: Porting the “Asistent IJS” project to Python 3.6
  authors: [Jakob Valič]
  venue: Information Society 2018, p. 435
  chapters: [assistant-society]

- title: Analyzing short text jokes from online sources with machine learning approaches
  authors: [Samo Šimenko, Vili Podgorelec, Sašo Karakatič]
  venue: Information Society 2018, p. 339
  chapters: [joke-categories]

- title: A data science approach to the analysis of food recipes
  authors: [Tjaša Heričko, Sašo Karakatič, Vili Podgorelec]
  venue: Information Society 2018, p. 343
  chapters: [recipe-cuisine]

- title: Relation Tracker - tracking the main entities and their relations through time
  authors: [M. Besher Massri, Inna Novalija, Marko Grobelnik]
  venue: Information Society 2018, p. 161
  chapters: [entity-relations]

- title: 'The construction of a concept-based Chinese knowledge base with semantic composition capability: GraphRel'
  authors: [Wei-Yun Ma]
  venue: Institute of Information Science, Academia Sinica, 2020 brochure, p. 66
  chapters: [relation-triples]

- title: 'The construction of a concept-based Chinese knowledge base with semantic composition capability: H-FND'
  authors: [Wei-Yun Ma]
  venue: Institute of Information Science, Academia Sinica, 2020 brochure, p. 67
  chapters: [missing-relation-labels]

- title: 'Intelligent conversational robot for learning assistance with natural language understanding: primary school mathematical word problems (MWP)'
  authors: [Wen-Lian Hsu, Wei-Yun Ma, Ching-Ching Lu, Yung-Chun Chang]
  venue: Institute of Information Science, Academia Sinica, 2020 brochure, p. 60
  chapters: [word-problems]

- title: Preparing multi-modal data for natural language processing
  authors: [Erik Novak, Jasna Urbančič, Miha Jenko]
  venue: Information Society 2018, p. 153
  chapters: [course-search]

- title: Towards smart statistics in labour market domain
  authors: [Inna Novalija, Marko Grobelnik]
  venue: Information Society 2018, p. 157
  chapters: [skill-demand]

- title: 'The construction of a concept-based Chinese knowledge base with semantic composition capability: CA-EHN'
  authors: [Wei-Yun Ma]
  venue: Institute of Information Science, Academia Sinica, 2020 brochure, p. 69
  chapters: [word-analogies]

- title: 'Intelligent conversational robot for learning assistance with natural language understanding: RPBA'
  authors: [Wen-Lian Hsu, Wei-Yun Ma, Ching-Ching Lu, Yung-Chun Chang]
  venue: Institute of Information Science, Academia Sinica, 2020 brochure, p. 58
  chapters: [chinese-parser]

- title: Conversational open domain document-based natural speech Q&A (COSQA)
  authors: [Keh-Yih Su, Hsin-Min Wang, Yu Tsao]
  venue: Institute of Information Science, Academia Sinica, 2020 brochure, p. 86
  chapters: [document-questions]

- title: Ασαφή γνωστικά δίκτυα σε ιατρικές εφαρμογές – διαγνωστικά εργαλεία
  english: Fuzzy cognitive maps in medical applications – diagnostic tools
  authors: [Georgios Angelis]
  venue: University of Patras, diploma thesis, 2012
  chapters: [cognitive-maps]

- title: Aiding the task of process-based modeling with ProBMoTViz
  authors: [Gjorgi Peev, Nikola Simidjievski, Sašo Džeroski]
  venue: Information Society 2018, p. 57
  chapters: [process-based-modelling]

- title: 'Complex decision rules in DEX methodology: jRule algorithm and performance analysis'
  authors: [Adem Kikaj, Marko Bohanec]
  venue: Information Society 2018, p. 17
  chapters: [dex-decision-rules]

- title: Sensitivity analysis of computational models that dissolve the Fermi paradox
  authors: [Jurij Nastran, Beno Šircelj, Drago Bokal, Matjaž Gams]
  venue: Information Society 2018, p. 21
  chapters: [drake-equation]

- title: 'From AI to our future I: AI and the Drake equation'
  authors: [Matjaž Gams]
  venue: Information Society 2018, p. 103
  chapters: [drake-equation]

- title: Uporaba povezave kalkulacijskega simulacijskega modela z analizo tveganja pri podpori odločanja v kmetijstvu
  english: Linking a budgeting simulation model with risk analysis for decision support in agriculture
  authors: [Tanja Dergan, Aneta Trajanov, Marko Debeljak]
  venue: Information Society 2018, p. 49
  chapters: [crop-choice-risk]

- title: Koliko nas manjka? Zakaj Vlada skriva obseg primanjkljaja ljudi v delovni starosti?
  english: How many of us are missing? Why is the government hiding the size of the shortfall of working-age people?
  authors: [Drago Čepar]
  venue: Information Society 2018, p. 285
  chapters: [population-outlook]

- title: 'Demografski trendi v svetu in Sloveniji: kako preprečiti izumiranje slovenskega naroda?'
  english: 'Demographic trends in the world and in Slovenia: how can the Slovene nation be kept from dying out?'
  authors: [Matjaž Gams]
  venue: Information Society 2018, p. 288
  chapters: [population-outlook]

- title: Assessment and prediction of auxiliary carabid species in agricultural fields
  authors: [Marko Debeljak, Vladimir Kuzmanovski, Sašo Džeroski, Veronique Tosser, Aneta Trajanov]
  venue: Information Society 2018, p. 41
  chapters: [pitfall-trap-beetles]

- title: Taxonomies for knowledge representation of sustainable food systems in Europe
  authors: [Aneta Trajanov, Tanja Dergan, Marko Debeljak]
  venue: Information Society 2018, p. 45
  chapters: [sustainability-taxonomy]

- title: Knowledge perception influenced by notation used for conceptual database design
  authors: [Aida Kamišalić, Muhamed Turkanović, Marjan Heričko, Tatjana Welzer]
  venue: Information Society 2018, p. 331
  chapters: [self-assessment-gap]

- title: A graph-based prediction model with applications
  authors: [András London, József Németh, Miklós Krész]
  venue: Information Society 2018, p. 197
  chapters: [match-forecast]

- title: Opis zmagovalne rešitve na mednarodnem tekmovanju o napovedovanju izida točk v tenisu
  english: The winning solution in an international competition on predicting the outcome of tennis points
  authors: [Miha Mlakar, Scott Sobel]
  venue: Information Society 2018, p. 66
  chapters: [tennis-point-endings]

- title: 'BRISCOLA: Being Resourceful In Stacking Cards - Opponent, Lament Away!'
  authors: [Vito Janko, Nejc Mlakar, Jani Bizjak]
  venue: Information Society 2018, p. 29
  chapters: [briscola-player]

- title: Do healthy participants make advantageous decisions? Evidence from the Iowa Gambling Task
  authors: [Maša Vukčević Marković]
  venue: Information Society 2018, p. 79
  chapters: [iowa-gambling-task]

- title: 'Recommendation, modeling, and search for smart digital marketing: winning price model'
  authors: [Mi-Yen Yeh, De-Nian Yang]
  venue: Institute of Information Science, Academia Sinica, 2020 brochure, p. 96
  chapters: [winning-price]

- title: 'Recommendation, modeling, and search for smart digital marketing: unbiased and robust learning'
  authors: [Mi-Yen Yeh, De-Nian Yang]
  venue: Institute of Information Science, Academia Sinica, 2020 brochure, p. 97
  chapters: [debiased-ratings]

- title: 'Recommendation, modeling, and search for smart digital marketing: SXGIC'
  authors: [Mi-Yen Yeh, De-Nian Yang]
  venue: Institute of Information Science, Academia Sinica, 2020 brochure, p. 94
  chapters: [group-display]

- title: 'Austrian-Slovenian Intelligent Tourist Information Center: project progress report 2018'
  authors: [Jernej Zupančič, Matjaž Gams]
  venue: Information Society 2018, p. 257
  chapters: [trip-planner]

- title: AS-IT-IC databases
  authors: [Jernej Zupančič, Oliver A. Tazl, Blaž Mahnič, Gregor Grasselli]
  venue: Information Society 2018, p. 266
  chapters: [trip-planner]

- title: Content API - a cloud-based data source for the AS-IT-IC platform
  authors: [Oliver A. Tazl, Franz Wotawa]
  venue: Information Society 2018, p. 270
  chapters: [trip-planner]

- title: 'e-Tourist 2.0: an adaptation of the e-Tourist for the AS-IT-IC project'
  authors: [Gregor Grasselli]
  venue: Information Society 2018, p. 272
  chapters: [trip-planner]

- title: A protocol for joint acquisition of heterogeneous resources
  authors: [Gregor Grasselli]
  venue: Information Society 2018, p. 449
  chapters: [joint-purchase]

- title: Predicting customers at risk with machine learning
  authors: [David Gojo, Darko Dujič]
  venue: Information Society 2018, p. 177
  chapters: [renewal-risk]

- title: 'Recommendation, modeling, and search for smart digital marketing: DPP-IM'
  authors: [Mi-Yen Yeh, De-Nian Yang]
  venue: Institute of Information Science, Academia Sinica, 2020 brochure, p. 95
  chapters: [promotion-seeds]

- title: Bridging theory and practice through modular graphical user interfaces
  authors: [Frederik Rehbach, Jörg Stork, Thomas Bartz-Beielstein]
  venue: Information Society 2018, p. 213
  chapters: [next-experiment]

- title: From a production scheduling simulation to a digital twin
  authors: [Gregor Papa, Peter Korošec]
  venue: Information Society 2018, p. 249
  chapters: [production-schedule]

- title: 'A bi-objective maintenance-routing problem: service level consideration'
  authors: [Mohammad Rahimi, El-Ghazali Talbi]
  venue: Information Society 2018, p. 233
  chapters: [maintenance-routes]

- title: Expensive optimisation exemplified by ECG simulator parameter tuning
  authors: [Beate Breiderhoff, Boris Naujoks, Thomas Bartz-Beielstein, Bogdan Filipič]
  venue: Information Society 2018, p. 217
  chapters: [ecg-simulator-tuning]

- title: A hybrid optimization strategy with low resource usage for large scale multi-objective problems
  authors: [Wellington Rodrigo Monteiro, Gilberto Reynoso-Meza]
  venue: Information Society 2018, p. 221
  chapters: [large-pareto-search]

- title: Study on reducing turn-around time of multi-objective evolutionary algorithm on an industrial problem
  authors: [Hiroaki Fukumoto, Akira Oyama]
  venue: Information Society 2018, p. 237
  chapters: [population-size]

- title: On using real-world problems for benchmarking multiobjective optimization algorithms
  authors: [Tea Tušar]
  venue: Information Society 2018, p. 209
  chapters: [optimiser-benchmark]

- title: 'Evolution of electric motor design approaches: the Domel case'
  authors: [Gregor Papa, Gašper Petelin, Peter Korošec]
  venue: Information Society 2018, p. 241
  chapters: [evaluation-cache]

- title: 'Recommendation, modeling, and search for smart digital marketing: SIoT group construction'
  authors: [Mi-Yen Yeh, De-Nian Yang]
  venue: Institute of Information Science, Academia Sinica, 2020 brochure, p. 96
  chapters: [sensor-groups]

- title: Model-based multiobjective optimization of elevator group control
  authors: [Aljoša Vodopija, Jörg Stork, Thomas Bartz-Beielstein, Bogdan Filipič]
  venue: Information Society 2018, p. 245
  chapters: [elevator-control]

- title: 'Artificial intelligence projects: intelligent transportation road network'
  authors: ['Institute of Information Science, Academia Sinica']
  venue: Institute of Information Science, Academia Sinica, 2020 brochure, p. 53
  chapters: [traffic-signals]

- title: The influence of communication structure on performance of an agent-based distributed control system
  authors: [Andreja Malus, Rok Vrabič, Dominik Kozjek, Peter Butala, Matjaž Gams]
  venue: Information Society 2018, p. 13
  chapters: [compressed-air-agents]

- title: Optimization of end-to-end deep learning for obtaining human-like driving models
  authors: [Erik Dovgan, Jaka Sodnik, Bogdan Filipič]
  venue: Information Society 2018, p. 229
  chapters: [driving-clone]

- title: 'FSADA, an anomaly detection approach: a modern, cloud-based approach to anomaly-detection, capable of monitoring complex IT systems'
  authors: [Viktor Jovanoski, Jan Rupnik]
  venue: Information Society 2018, p. 173
  chapters: [incident-alerts]

- title: Incremental parsing of large legacy C/C++ software
  authors: [Anett Fekete, Máté Cserép]
  venue: Information Society 2018, p. 363
  chapters: [incremental-parsing]

- title: Visualising compiler-generated special member functions of C++ types
  authors: [Richárd Szalay, Zoltán Porkoláb]
  venue: Information Society 2018, p. 367
  chapters: [special-members]

- title: How does an integration with VCS affect SSQSA?
  authors: [Bojan Popović, Gordana Rakić]
  venue: Information Society 2018, p. 371
  chapters: [commit-analysis]

- title: Service monitoring agents for DevOps dashboard tool
  authors: [Márk Török, Norbert Pataki]
  venue: Information Society 2018, p. 359
  chapters: [service-monitor]

- title: 'GraphStor: efficient & recoverable graph-processing system design, from devices to systems and applications: crash-deterministic SSD'
  authors: [Yu-Fan Chen, 張原豪]
  venue: Institute of Information Science, Academia Sinica, 2020 brochure, p. 98
  chapters: [crash-safe-flash]

- title: 'Development of a stroke app: dynamic consent'
  authors: [Da-Wei Wang]
  venue: Institute of Information Science, Academia Sinica, 2020 brochure, p. 80
  chapters: [dynamic-consent]

- title: Time series or relational database for edge and IoT
  authors: [Anže Luzar, Sašo Stanovnik, Matija Cankar]
  venue: Information Society 2018, p. 414
  chapters: [sensor-database-benchmark]

- title: Towards a semantic repository of data mining and machine learning datasets
  authors: [Ana Kostovska, Sašo Džeroski, Panče Panov]
  venue: Information Society 2018, p. 189
  chapters: [experiment-store]

- title: Towards a semantic store of data mining models and experiments
  authors: [Ilin Tolovski, Sašo Džeroski, Panče Panov]
  venue: Information Society 2018, p. 193
  chapters: [experiment-store]

- title: Planning-based security testing for chatbots
  authors: [Josip Bozic, Franz Wotawa]
  venue: Information Society 2018, p. 275
  chapters: [chatbot-checks]

- title: Semiotics of graphical signs in BPMN
  authors: [Saša Kuhar, Gregor Polančič]
  venue: Information Society 2018, p. 327
  chapters: [bpmn-signs]

- title: 'The construction of a concept-based Chinese knowledge base with semantic composition capability: E-HowNet 2.0'
  authors: [Wei-Yun Ma]
  venue: Institute of Information Science, Academia Sinica, 2020 brochure, p. 68
  reason: It presents a lexical resource compiled by hand, which we do not have.

- title: 'GraphStor: efficient & recoverable graph-processing system design, from devices to systems and applications: graph processing'
  authors: [Yu-Fan Chen, 張原豪]
  venue: Institute of Information Science, Academia Sinica, 2020 brochure, p. 98
  reason: This part of the project is described as a goal for later years.

- title: 'Conversational open domain document-based natural speech Q&A (COSQA): speech, dialogue and commonsense modules'
  authors: [Keh-Yih Su, Hsin-Min Wang, Yu Tsao]
  venue: Institute of Information Science, Academia Sinica, 2020 brochure, p. 89
  reason: These parts of the system are described as work to come.

- title: 'Digital medicine: a collaboration between National Yang-Ming University and IIS'
  authors: [Da-Wei Wang]
  venue: Institute of Information Science, Academia Sinica, 2020 brochure, p. 78
  reason: It reports on a partnership whose clinical data are confidential.

- title: Decoding the neurological mechanism of emotion expression in language communication
  authors: ['Institute of Information Science, Academia Sinica']
  venue: Institute of Information Science, Academia Sinica, 2020 brochure, p. 81
  reason: The brochure announces this project by name only.

- title: 'IIS collaborative projects: overview'
  authors: ['Institute of Information Science, Academia Sinica']
  venue: Institute of Information Science, Academia Sinica, 2020 brochure, p. 72
  reason: It explains how the institute chooses and supports its joint projects.

- title: Improvement of AI through deep understanding
  authors: [Jani Bizjak, Matjaž Gams]
  venue: Information Society 2018, p. 37
  reason: It surveys published work on how deep networks capture meaning.

- title: Razumevanje odraslih partnerskih odnosov v luči spolne zlorabe v otroštvu
  english: Understanding adult couple relationships in the light of childhood sexual abuse
  authors: [Sara Jerebic]
  venue: Information Society 2018, p. 75
  reason: It draws on the clinical literature to discuss its subject in words.

- title: Palaeolithic toolmaking and the evolution of cognition and language
  authors: [Petar Gabrić, Marko Banda, Ivor Karavanić]
  venue: Information Society 2018, p. 82
  reason: It brings together published findings from archaeology and the study of language.

- title: Psihonevrobiološka razvojna perspektiva razumevanja nasilja
  english: A psychoneurobiological developmental perspective on understanding violence
  authors: [Barbara Simonič]
  venue: Information Society 2018, p. 87
  reason: It offers a conceptual account of what violence is and how it arises.

- title: Emergence of visual consciousness in ADHD children
  authors: [Katja Zupanič, Rawan Y. Fakhreddine, Zoltán Nádasdy]
  venue: Information Society 2018, p. 91
  reason: It proposes an experiment whose measurements were still to come.

- title: European legal regulation of self-learning systems
  authors: [Tjaša Zapušek]
  venue: Information Society 2018, p. 93
  reason: Its question, who answers for a learning machine, is one of law.

- title: Legal practitioners’ views on neuroscientific evidence in court proceedings
  authors: [Cristina Siserman-Gray]
  venue: Information Society 2018, p. 99
  reason: It reports lawyers' opinions mainly in words, and a rerun would need their individual answers.

- title: Kognitivna raven kot del relacijske družinske terapije pri predelovanju spolnega nasilja
  english: The cognitive level as part of relational family therapy in working through sexual violence
  authors: [Tanja Repič Slavič]
  venue: Information Society 2018, p. 111
  reason: It describes a therapeutic practice, which takes place between people.

- title: Medgeneracijski prenos nasilja
  english: The intergenerational transmission of violence
  authors: [Christian Gostečnik]
  venue: Information Society 2018, p. 116
  reason: It explains through psychological theory how violence recurs in families.

- title: The other side of neurotechnologies
  authors: [Kristian Elersič]
  venue: Information Society 2018, p. 119
  reason: It weighs the ethical questions raised by enhancing the mind.

- title: 'Braincrafting: why playing video games is good for you'
  authors: [Katarina Fatur]
  venue: Information Society 2018, p. 122
  reason: It builds an ethical case from the findings of earlier studies.

- title: 'In search of the authentic self: explaining phenomenology of authenticity'
  authors: [Maša Urbančič]
  venue: Information Society 2018, p. 126
  reason: It examines by philosophical argument what it is to feel like oneself.

- title: Exploring features of cognitive science as natural epistemology
  authors: [Tine Kolenik]
  venue: Information Society 2018, p. 130
  reason: Its contribution is an argument in the theory of knowledge.

- title: Zmota luči v hladilniku in značilnosti opazovanja fenomenov z obrobja zavesti
  english: The refrigerator light fallacy and the characteristics of observing phenomena at the fringe of consciousness
  authors: [Urban Kordeš, Viktorija Lipič]
  venue: Information Society 2018, p. 141
  reason: Its evidence is people's own descriptions of their experience.

- title: Zemljevid prepričanj – od propozicije do doživljanja
  english: A map of beliefs – from proposition to experience
  authors: [Florian Klauser, Urban Kordeš]
  venue: Information Society 2018, p. 145
  reason: It interprets diary entries about believing and presents them as examples.

- title: 'Electric vehicle routing problem: state of the art'
  authors: [Jihane Serrar, Rachid Ellaia, El-Ghazali Talbi]
  venue: Information Society 2018, p. 225
  reason: It is a guide to the published work in its field.

- title: 'Tourism related ICT tools: a review'
  authors: [Gregor Grasselli, Jernej Zupančič]
  venue: Information Society 2018, p. 262
  reason: It describes the software already available to travellers and tourist offices.

- title: 'Komuniciranje s splošno javnostjo o zdravju in zdravilih: razumevanje besedil z vidika starejših oseb'
  english: 'Communicating with the general public about health and medicines: understanding texts from the viewpoint of older people'
  authors: [Karin Kasesnik]
  venue: Information Society 2018, p. 293
  reason: It summarises what is known about making health information readable.

- title: Stanovanjske razmere starejših v Sloveniji in sprejemljivost različnih oblik bivanja
  english: Housing conditions of the elderly in Slovenia and the acceptance of different housing forms
  authors: [Boštjan Kerbler, Richard Sendi, Maša Filipovič Hrast]
  venue: Information Society 2018, p. 297
  reason: It summarises a survey whose individual responses we do not hold.

- title: Družina kot sistem in pomen družinske terapije
  english: The family as a system and the importance of family therapy
  authors: [Urška Kranjc Jakša]
  venue: Information Society 2018, p. 300
  reason: It introduces the ideas behind systemic work with families.

- title: Dolgotrajna oskrba – zahtevna demografska naloga in izjemna priložnost za krepitev sodobne solidarnosti
  english: Long-term care – a demanding demographic task and an exceptional opportunity to strengthen modern solidarity
  authors: [Jože Ramovš, Ksenija Ramovš, Maja Rant, Marta Ramovš, Veronika Mravljak Andoljšek, Ana Ramovš, Ana Gorenc Vujović, Ajda Svetelšek]
  venue: Information Society 2018, p. 303
  reason: It makes a case about social policy for an ageing population.

- title: Močna družinska medicina je najboljši način zdravstvene obravnave starajočega se prebivalstva
  english: Strong family medicine is the best way to provide health care for an ageing population
  authors: [Janez Rifel]
  venue: Information Society 2018, p. 308
  reason: It argues from published evidence for a way of organising health care.

- title: Usposabljanje menedžmenta za obvladovanje staranja zaposlenih
  english: Training management to handle the ageing of employees
  authors: [Jože Ramovš, Tjaša Grebenšek]
  venue: Information Society 2018, p. 310
  reason: It briefly sets out the case for a kind of workplace training.

- title: Self-assessment tool for evaluating sustainability of ICT in SMEs
  authors: [Jari Soini, Jari Leppäniemi, Pekka Sillberg]
  venue: Information Society 2018, p. 319
  reason: It introduces an online questionnaire whose items and scores lie outside the paper.

- title: Reference standard process model for farming to support the development of applications for farming
  authors: [Rok Rupnik]
  venue: Information Society 2018, p. 323
  reason: It proposes a way to name and organise the work of running a farm.

- title: The use of standard questionnaires for evaluating the usability of gamification
  authors: [Alen Rajšp, Katja Kous, Tina Beranič]
  venue: Information Society 2018, p. 335
  reason: It surveys which questionnaires earlier studies chose.

- title: Introducing blockchain technology into a real-life insurance use case
  authors: [Aljaž Vodeb, Aljaž Tišler, Martin Chuchurski, Mojca Orgulan, Tadej Rola, Tea Unger, Žan Žnidar, Muhamed Turkanović]
  venue: Information Society 2018, p. 347
  reason: It outlines a luggage insurance service at the level of its architecture.

- title: A brief overview of proposed solutions to achieve Ethereum scalability
  authors: [Blaž Podgorelec, Patrik Rek, Tadej Rola, Muhamed Turkanović]
  venue: Information Society 2018, p. 351
  reason: It explains and compares designs put forward by others.

- title: Integration heaven of nanoservices
  authors: [Ádám Révész, Norbert Pataki]
  venue: Information Society 2018, p. 355
  reason: It recommends a working practice for teams that build many small services.

- title: Spletni obrazec in REST API za naročanje receptov
  english: A web form and REST API for ordering prescriptions
  authors: [Denis Pavliha, Aleš Kalan, Nataša Planinc]
  venue: Information Society 2018, p. 418
  reason: It documents the interface of a software product.

- title: The potential of blockchain technology in health monitoring
  authors: [Aleksandar Tošić, Michael Burnard, Jernej Vičič]
  venue: Information Society 2018, p. 431
  reason: It discusses which ledger technology would suit a future building.

- title: Integration of oncology information system with proton therapy software and Think!EHR platform
  authors: [M. Vitorovič, Ž. Kroflič, J. Bobnar, A. Smokvina, R. Savadkouhi]
  venue: Information Society 2018, p. 439
  reason: It describes how particular clinical systems exchange standard messages.

- title: Training of precise movements in 3D or 2D for persons with Parkinson’s disease?
  authors: [Imre Cikajlo, Zlatko Matjačić, Helena Burger, Karmen Peterlin Potisk]
  venue: Information Society 2018, p. 441
  reason: It briefly reports a clinical pilot, and a rerun would need the patients' scores.

- title: Razvoj intervencij za srčne bolnike in bolnike z motnjami gibanja
  english: Developing interventions for cardiac patients and patients with movement disorders
  authors: [Iztok Cukjati, Jure Bon, Jurij Matija Kališnik, Janez Žibert, Zvezdan Pirtošek]
  venue: Information Society 2018, p. 456
  reason: It presents the plans of a clinical project that was still under way.
